package dev.ghostline.examples.blaster.body;

/** What takes the left hand off the weapon. */
public enum Gesture {
  RELOAD,
  THROW,
  SWAP
}
