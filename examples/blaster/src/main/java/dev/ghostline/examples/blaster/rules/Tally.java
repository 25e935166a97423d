package dev.ghostline.examples.blaster.rules;

import java.util.EnumMap;
import java.util.Map;

/** What has happened on a server since it started. */
public final class Tally {
  private final Map<WeaponKind, Integer> kills = new EnumMap<>(WeaponKind.class);
  private int shots;

  Tally() {}

  /** The shots and throws that the server accepted. */
  public int shots() {
    return shots;
  }

  /** The eliminations of one player by another. */
  public int kills() {
    return kills.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** Those with one weapon. */
  public int kills(WeaponKind weapon) {
    return kills.getOrDefault(weapon, 0);
  }

  void countShot() {
    shots++;
  }

  void countKill(WeaponKind weapon) {
    kills.merge(weapon, 1, Integer::sum);
  }
}
