package dev.ghostline.archive.replay;

import dev.ghostline.archive.Replay;
import dev.ghostline.archive.internal.replay.format.ByteSource;
import dev.ghostline.archive.internal.replay.format.FrameCursor;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.archive.internal.replay.play.Playhead;
import java.util.function.BiConsumer;

/**
 * Reads a replay's bytes as a cheat would: all that is in them, and not only what a world shows.
 */
final class Decoded {
  private Decoded() {}

  /** Hands over each value and each call's arguments that a replay has, with the frame's time. */
  static void forEachValue(ByteSource source, Catalog known, BiConsumer<byte[], Long> action) {
    FrameCursor cursor = new FrameCursor(new ReplayIndex(source, MemoryBudget.unlimited(), known));
    while (cursor.nextMicros() != FrameCursor.NONE) {
      cursor.readFrame();
      ReplayState state = cursor.state();
      for (ActorRecord actor : state.touched) {
        for (PartRecord part : actor.parts) {
          for (int property : part.layout.variable) {
            action.accept(part.bytesOf(property).bytes, state.micros);
            part.elementsOf(property)
                .forEach(element -> action.accept(element.bytes, state.micros));
          }
        }
      }
      for (Happening happening : state.happenings) {
        if (happening instanceof Happening.Call call) {
          action.accept(call.arguments(), state.micros);
        }
      }
    }
  }

  /** The bytes behind a clip or a live view, which must not have been played. */
  static void forEachValue(Replay replay, BiConsumer<byte[], Long> action) {
    try {
      var field = Replay.class.getDeclaredField("playhead");
      field.setAccessible(true);
      ReplayIndex index = ((Playhead) field.get(replay)).index;
      forEachValue(index.source, index.catalog, action);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
