package dev.ghostline.archive.internal.replay.format;

import dev.ghostline.internal.store.EntryStore;
import dev.ghostline.internal.world.Ending;
import java.util.List;

/** The codes of a frame's records, and of the values in them. These numbers are the format. */
final class Op {
  static final int END_OF_FRAME = 0;
  static final int VALUES = 1;
  static final int ACTOR = 2;
  static final int COMPONENT = 3;
  static final int STANDING = 4;
  static final int KNOWN = 5;
  static final int AGE = 6;
  static final int CALL = 7;
  static final int END = 8;
  static final int LEVEL = 9;
  static final int TICK = 10;
  static final int VIEW = 11;

  static final List<Ending> ENDINGS =
      List.of(
          Ending.DESTROYED, Ending.IRRELEVANT, Ending.TORN_OFF, Ending.DISCONNECTED, Ending.TRAVEL);

  static final List<EntryStore.Change> EDITS =
      List.of(EntryStore.Change.ADDED, EntryStore.Change.CHANGED, EntryStore.Change.REMOVED);

  private Op() {}
}
