package dev.ghostline.inspector;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Networked;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Times the hooks of received calls. Reading the clock twice costs as much as a small call, so it
 * times a random few and scales them up, unless a flight recording wants every one. Game thread.
 */
final class HandlerClock {
  private static final int ONE_IN = 32;

  private final SlowHandlerEvent event = new SlowHandlerEvent();
  private final SplittableRandom random = new SplittableRandom(0);
  private boolean recording;
  private int untilTimed = ONE_IN;

  /** The call that is being timed, if any. */
  private @Nullable Tally tally;

  private long actorId;
  private @Nullable Line line;
  private long startedAt;

  /** Between calls only, so that a recording never starts in the middle of one. */
  void checkRecording() {
    recording = event.isEnabled();
  }

  void start(Networked target, Line called, Account caller, Tally into, int bytes) {
    if (recording) {
      line = called;
      actorId = target.netId();
      event.caller = caller.name;
      event.bytes = bytes;
      event.begin();
    } else if (--untilTimed > 0) {
      return;
    } else {
      // Uneven gaps, since players send their calls in a fixed order.
      untilTimed = random.nextInt(1, 2 * ONE_IN);
    }
    tally = into;
    startedAt = System.nanoTime();
  }

  void stop() {
    if (tally == null) {
      return;
    }
    tally.handled((System.nanoTime() - startedAt) * (recording ? 1 : ONE_IN));
    tally = null;
    if (recording) {
      event.end();
      if (event.shouldCommit()) {
        event.method = requireNonNull(line).name();
        event.actor = Names.plain(line.className(), actorId);
        event.commit();
      }
    }
  }
}
