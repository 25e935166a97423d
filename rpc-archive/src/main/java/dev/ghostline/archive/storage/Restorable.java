package dev.ghostline.archive.storage;

/** For an actor or component that has work to do when it comes from a save. Game thread. */
public interface Restorable {
  /**
   * Runs when everything in the save has its values and has begun play. For a placed actor that was
   * there before the save was read, it is the only hook, and so the place to start its timers
   * again.
   */
  void onRestored(SaveInfo save);
}
