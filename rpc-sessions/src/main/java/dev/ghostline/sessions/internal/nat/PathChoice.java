package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;
import org.jspecify.annotations.Nullable;

/**
 * Which path a guest sends on. It takes the first that answers, and any better one that does. A
 * path that is in use is not probed: the game's own packets show that it lives. When they stop, it
 * is in doubt, and is left only for one that has answered since. So a host that merely stalls, and
 * answers on none, causes no move.
 */
final class PathChoice {
  /** Three of an idle server's pings. */
  private static final long SILENCE_NS = 750 * Nanos.MILLISECOND;

  /** What the path in doubt still gets after another has answered: time for two more probes. */
  private static final long GRACE_NS = 400 * Nanos.MILLISECOND;

  private @Nullable Route current;
  private @Nullable Route standby;
  private @Nullable Route fallback;
  private long fallbackAtNs;

  /** When the first datagram left that nothing has followed, or -1. */
  private long waitingSinceNs = -1;

  private long doubtedAtNs = -1;

  /** Whether the doubt is in the way out, of which what comes in proves nothing. */
  private boolean isUnheard;

  /** No answer to a probe from before this leads back to a better path. */
  private long fellBackAtNs;

  @Nullable Route current() {
    return current;
  }

  /** The relayed route that answered last. */
  @Nullable Route standby() {
    return standby;
  }

  boolean isInDoubt() {
    return doubtedAtNs >= 0;
  }

  void onSend(long nowNs) {
    if (waitingSinceNs < 0) {
      waitingSinceNs = nowNs;
    }
  }

  /** The host's game was heard on the current path. */
  void onHeard() {
    waitingSinceNs = -1;
    if (!isUnheard) {
      trust();
    }
  }

  /** The host says that it hears nothing. */
  void onUnheard(long nowNs) {
    doubt(nowNs);
    isUnheard = isInDoubt();
  }

  /** A probe that left at {@code askedAtNs} was answered. */
  void onAnswer(Route route, long askedAtNs, long nowNs) {
    if (route.isRelayed()) {
      standby = route;
    }
    if (current == null || (route.rank() < current.rank() && askedAtNs >= fellBackAtNs)) {
      moveTo(route);
    } else if (isInDoubt() && askedAtNs >= doubtedAtNs) {
      if (route.equals(current)) {
        waitingSinceNs = -1;
        trust();
      } else if (fallback == null) {
        fallback = route;
        fallbackAtNs = nowNs + GRACE_NS;
      } else if (route.rank() <= fallback.rank()) {
        fallback = route;
      }
    }
  }

  void tick(long nowNs) {
    if (waitingSinceNs >= 0 && nowNs - waitingSinceNs > SILENCE_NS) {
      doubt(nowNs);
    }
    if (fallback != null && nowNs >= fallbackAtNs) {
      fellBackAtNs = doubtedAtNs;
      moveTo(fallback);
    }
  }

  private void doubt(long nowNs) {
    if (current != null && !isInDoubt()) {
      doubtedAtNs = nowNs;
    }
  }

  private void moveTo(Route route) {
    current = route;
    waitingSinceNs = -1;
    trust();
  }

  private void trust() {
    doubtedAtNs = -1;
    isUnheard = false;
    fallback = null;
  }
}
