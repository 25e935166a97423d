package dev.ghostline.archive.internal.replay.stream;

import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.archive.internal.replay.record.Tape;
import dev.ghostline.archive.internal.replay.record.TapeReader;
import org.jspecify.annotations.Nullable;

/** The last tapes, and the world as it was before the oldest of them. */
public final class TapeRing {
  /** A tape, and the way to the next. */
  static final class Link {
    final Tape tape;
    @Nullable Link next;
    boolean isCutOff;

    Link(Tape tape) {
      this.tape = tape;
    }
  }

  /**
   * A feed starts at the oldest tape, and may have to wait for others before it gets ahead. So it
   * can still go on from one that left the ring this long ago.
   */
  private static final long TRAIL_MICROS = 1_000_000;

  private final TapeReader base;
  private final long keptMicros;
  private final long mostBytes;
  private @Nullable Link oldest;
  private @Nullable Link newest;
  private long bytes;

  /** The oldest tape that has left the ring and still leads to it, and the weight of all such. */
  private @Nullable Link trail;

  private long trailBytes;

  public TapeRing(Catalog catalog, long keptMicros, long mostBytes) {
    this.keptMicros = keptMicros;
    this.mostBytes = mostBytes;
    base = new TapeReader(new ReplayState(catalog, MemoryBudget.unlimited()));
  }

  @Nullable Link oldest() {
    return oldest;
  }

  /** The world before the oldest tape, for a reader of its own. */
  ReplayState copyOfBase() {
    return base.state.copy();
  }

  /** Returns false if the limit on memory made it forget what it should have kept. */
  public boolean add(Tape tape) {
    Link link = new Link(tape);
    if (newest == null) {
      oldest = link;
    } else {
      newest.next = link;
    }
    newest = link;
    bytes += tape.weightBytes();
    boolean keptAll = true;
    for (Link first = requireNonNull(oldest); first.next != null; first = requireNonNull(oldest)) {
      boolean isOld = tape.micros() - first.next.tape.micros() >= keptMicros;
      if (!isOld && bytes <= mostBytes) {
        break;
      }
      keptAll &= isOld;
      base.skip(first.tape);
      bytes -= first.tape.weightBytes();
      oldest = first.next;
      trail = trail == null ? first : trail;
      trailBytes += first.tape.weightBytes();
    }
    shortenTrail();
    return keptAll;
  }

  /** A feed that is stuck must not keep all later tapes alive. */
  private void shortenTrail() {
    long oldestMicros = requireNonNull(oldest).tape.micros();
    for (Link last = trail; last != null && last.next != oldest; last = trail) {
      if (oldestMicros - last.tape.micros() <= TRAIL_MICROS && bytes + trailBytes <= mostBytes) {
        break;
      }
      trail = last.next;
      trailBytes -= last.tape.weightBytes();
      last.next = null;
      last.isCutOff = true;
    }
  }
}
