package dev.ghostline.netty;

import java.util.concurrent.TimeUnit;

/**
 * Decides from a socket's load how long datagrams may wait in it. This is interrupt coalescing:
 * waking a thread costs several times what reading a datagram does, so a busy socket is read on a
 * timer. Counts and the time go in, and a pause comes out. One thread at a time.
 */
final class DrainPace {
  /** Stands for no timer: each datagram wakes the event loop. */
  static final long NO_PAUSE = 0;

  /** How late an arrival time may be. It is small beside a tick, and beside a line's jitter. */
  static final long LONG_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(4);

  /** For a load that would overflow the socket in a long pause. NIO has no shorter timer. */
  static final long SHORT_PAUSE_NS = TimeUnit.MILLISECONDS.toNanos(1);

  /** Spans several ticks, so that one tick's burst does not pass for load. */
  static final long WINDOW_NS = TimeUnit.MILLISECONDS.toNanos(250);

  /**
   * A thousand a second, where the timer saves three wake-ups in four. One connection at the
   * default limit of 1 MB/s in full datagrams stays below it.
   */
  static final int BUSY_PER_WINDOW = 250;

  /** Half of that, so that a load near the threshold does not switch back and forth. */
  static final int CALM_PER_WINDOW = BUSY_PER_WINDOW / 2;

  /** What Linux charges a socket's buffer for a full datagram, its bookkeeping included. */
  static final int CHARGED_BYTES = 2_304;

  private final int crowdedPerLongPause;
  private long pauseNs = NO_PAUSE;
  private long windowStartNs;
  private int datagrams;
  private boolean crowded;
  private boolean forbidden;
  private boolean forbiddenBefore;

  DrainPace(int socketBufferBytes, long nowNs) {
    // Half of the buffer, which leaves the other half for a burst or a late timer.
    crowdedPerLongPause = socketBufferBytes / CHARGED_BYTES / 2;
    windowStartNs = nowNs;
  }

  /** Counts datagrams, whoever read them. */
  void onRead(int count) {
    datagrams += count;
  }

  /** Takes how many datagrams had gathered in the socket when the timer came. */
  void onTimer(int count) {
    crowded |= count * LONG_PAUSE_NS > crowdedPerLongPause * pauseNs;
  }

  /** Lets no datagram wait in the socket, for the rest of this window and all of the next. */
  void forbidPause() {
    forbidden = true;
  }

  /** The pause from now on, or {@link #NO_PAUSE}. */
  long decide(long nowNs) {
    if (nowNs - windowStartNs >= WINDOW_NS) {
      if (datagrams < CALM_PER_WINDOW) {
        pauseNs = NO_PAUSE;
      } else if (pauseNs == SHORT_PAUSE_NS && !crowded) {
        pauseNs = LONG_PAUSE_NS;
      }
      windowStartNs = nowNs;
      datagrams = 0;
      crowded = false;
      forbiddenBefore = forbidden;
      forbidden = false;
    }
    if (forbidden || forbiddenBefore) {
      pauseNs = NO_PAUSE;
    } else if (pauseNs == NO_PAUSE) {
      pauseNs = datagrams >= BUSY_PER_WINDOW ? LONG_PAUSE_NS : NO_PAUSE;
    } else if (crowded) {
      pauseNs = SHORT_PAUSE_NS;
    }
    return pauseNs;
  }
}
