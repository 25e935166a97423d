package dev.ghostline.examples.blaster.rules;

import java.util.BitSet;

/**
 * Counts the shots that hit on the shooter's own screen, and how many of them the server agreed to.
 */
public final class Claims {
  private final BitSet seen = new BitSet(Shot.SERIALS);
  private final BitSet agreed = new BitSet(Shot.SERIALS);
  private int serial;
  private int claimed;
  private int confirmed;

  Claims() {}

  /** Shots that this client saw hit a fighter. */
  public int claimed() {
    return claimed;
  }

  /** Those of them that the server also found to hit. */
  public int confirmed() {
    return confirmed;
  }

  int nextSerial() {
    serial = (serial + 1) % Shot.SERIALS;
    seen.clear(serial);
    agreed.clear(serial);
    return serial;
  }

  void claim(int shot) {
    claimed += seen.get(shot) ? 0 : 1;
    note(shot, seen, agreed);
  }

  /** With a slow projectile, this may come before the claim. */
  void confirm(int shot) {
    note(shot, agreed, seen);
  }

  private void note(int shot, BitSet side, BitSet otherSide) {
    confirmed += !side.get(shot) && otherSide.get(shot) ? 1 : 0;
    side.set(shot);
  }
}
