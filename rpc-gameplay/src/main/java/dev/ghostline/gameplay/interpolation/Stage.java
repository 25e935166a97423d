package dev.ghostline.gameplay.interpolation;

import static java.util.Objects.requireNonNull;

import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The transforms of one world that are shown or will be, and what waits for the view to arrive. */
final class Stage {
  /** An action that waits for a time: a transform's, or without one the clock's. */
  private final class Cue implements Registration {
    final @Nullable NetTransform transform;
    final double time;
    @Nullable Runnable action;

    Cue(@Nullable NetTransform transform, double time, Runnable action) {
      this.transform = transform;
      this.time = time;
      this.action = action;
    }

    boolean isDue() {
      return transform == null ? clock.time() >= time : transform.lifetime.hasReached(time);
    }

    @Override
    public void remove() {
      action = null;
    }
  }

  private final ViewClock clock;
  private final List<Lifetime> all = new ArrayList<>();
  private final List<Lifetime> ended = new ArrayList<>();
  private final List<Cue> cues = new ArrayList<>();
  private final List<NetTransform> shown = new ArrayList<>();
  private final List<NetTransform> shownView = Collections.unmodifiableList(shown);

  private double listedAt = Double.NaN;

  /** The first that an action threw in this tick, so that it costs no other its turn. */
  private @Nullable RuntimeException failure;

  Stage(ViewClock clock) {
    this.clock = clock;
  }

  void add(Lifetime lifetime) {
    lifetime.stage = this;
    lifetime.indexOnStage = all.size();
    all.add(lifetime);
    listedAt = Double.NaN;
  }

  /** Keeps a transform that has ended until the view has reached its end. */
  void onEnded(Lifetime lifetime) {
    ended.add(lifetime);
    listedAt = Double.NaN;
  }

  List<NetTransform> shown() {
    if (listedAt != clock.time()) {
      listedAt = clock.time();
      shown.clear();
      for (int i = 0; i < all.size(); i++) {
        NetTransform transform = all.get(i).transform;
        if (transform.isShown()) {
          shown.add(transform);
        }
      }
    }
    return shownView;
  }

  Registration cue(@Nullable NetTransform transform, double time, Runnable action) {
    if (Double.isNaN(time)) {
      throw new IllegalArgumentException("An action cannot wait for the time NaN");
    }
    clock.followTimeJumps();
    Cue cue = new Cue(transform, time, requireNonNull(action));
    cues.add(cue);
    return cue;
  }

  /** What was left of the old level would show in the new one. */
  void onTravel() {
    ended.forEach(lifetime -> lifetime.isCutShort = true);
    for (Cue cue : cues) {
      if (Double.isFinite(cue.time) && (cue.transform == null || cue.transform.isDestroyed())) {
        cue.remove();
      }
    }
    listedAt = Double.NaN;
  }

  /** What waited for a time belongs to the server that was left, or a replay's last moment. */
  void onJump() {
    ended.forEach(lifetime -> lifetime.isCutShort = true);
    cues.stream().filter(cue -> Double.isFinite(cue.time)).forEach(Cue::remove);
    listedAt = Double.NaN;
  }

  /** Runs what is due, in the order of its asking. */
  void afterTick() {
    int kept = 0;
    // Those that an action adds wait for the next tick, or it could go on for ever.
    for (int i = 0, count = cues.size(); i < cues.size(); i++) {
      Cue cue = cues.get(i);
      if (cue.action != null && i < count && cue.isDue()) {
        if (cue.transform == null || !cue.transform.lifetime.isSilenced()) {
          run(cue.action);
        }
      } else if (cue.action != null) {
        cues.set(kept++, cue);
      }
    }
    truncate(cues, kept);
    sweep();
    RuntimeException thrown = failure;
    failure = null;
    if (thrown != null) {
      throw thrown;
    }
  }

  private void sweep() {
    int kept = 0;
    for (int i = 0; i < ended.size(); i++) {
      Lifetime lifetime = ended.get(i);
      if (lifetime.isOver()) {
        remove(lifetime);
      } else {
        ended.set(kept++, lifetime);
      }
    }
    truncate(ended, kept);
  }

  private void run(Runnable action) {
    try {
      action.run();
    } catch (Throwable e) {
      if (failure == null) {
        failure = new IllegalStateException("An action that waited for the view threw", e);
      } else {
        failure.addSuppressed(e);
      }
    }
  }

  private void remove(Lifetime lifetime) {
    Lifetime last = all.remove(all.size() - 1);
    if (last != lifetime) {
      last.indexOnStage = lifetime.indexOnStage;
      all.set(last.indexOnStage, last);
    }
  }

  private static void truncate(List<?> list, int size) {
    while (list.size() > size) {
      list.remove(list.size() - 1);
    }
  }
}
