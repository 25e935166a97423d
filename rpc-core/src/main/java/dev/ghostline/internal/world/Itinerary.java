package dev.ghostline.internal.world;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The level that a scene is in, and the move to the next one. */
public final class Itinerary {
  public static final int MOST_NAME_BYTES = 256;

  /** What an endpoint must tell its peers. */
  public interface Listener {
    /** The old level's actors have ended, and the new one has none yet. */
    default void onDeparted() {}

    default void onReady() {}

    default void onFailed() {}
  }

  final Scene scene;
  final Executor gameThread;
  Listener listener = new Listener() {};
  private Level level = new Level(this, "", 0);
  private boolean sweeping;
  private boolean isHalfSwept;
  private boolean travelling;

  Itinerary(Scene scene, Executor gameThread) {
    this.scene = scene;
    this.gameThread = gameThread;
  }

  public void setListener(Listener listener) {
    this.listener = listener;
  }

  public Level level() {
    return level;
  }

  boolean isCurrent(Level other) {
    return other == level && !scene.isHalted();
  }

  /** Also true for good once a close has cut a sweep short. */
  boolean isSweeping() {
    return sweeping || isHalfSwept;
  }

  void checkMaySpawn() {
    if (sweeping) {
      throw new IllegalStateException(
          "Nothing can be spawned while the old level is being left: check for EndReason.TRAVEL in"
              + " endPlay, and fill the new level from onTravel");
    }
  }

  /** Takes a server to another level. */
  public void travel(String name) {
    scene.checkMutable();
    if (scene.isClient()) {
      throw new IllegalStateException("Only the server travels; its clients follow");
    }
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(name)
        || name.getBytes(StandardCharsets.UTF_8).length > MOST_NAME_BYTES) {
      throw new IllegalArgumentException(
          "A level's name must be well-formed text of at most " + MOST_NAME_BYTES + " bytes");
    }
    scene.lifecycle().checkLinked();
    if (travelling) {
      throw new IllegalStateException(
          "A travel is under way; start the next one from a timer, or through execute");
    }
    // A closing server runs onLeave, which may travel. Its last save still needs the whole world.
    if (!scene.isHalted()) {
      moveTo(name, level.epoch + 1, entity -> scene.lifecycle().end(entity, Ending.TRAVEL));
    }
  }

  /** Leaves the present level, with {@code ender} ending each entity that belongs to it. */
  public void moveTo(String name, long epoch, Consumer<Entity> ender) {
    Level next = new Level(this, name, epoch);
    travelling = true;
    try {
      sweep(ender, Itinerary::staysBehind);
      if (scene.isHalted()) {
        isHalfSwept = true;
        return;
      }
      level = next;
      next.beginStep();
      scene.placements().forgetAll();
      listener.onDeparted();
      scene.hooks().travelled(next);
    } finally {
      travelling = false;
    }
    next.endStep();
  }

  /** Takes a client back to where it began, with none of its server's actors. */
  public void startOver() {
    listener = new Listener() {};
    sweep(
        entity -> scene.lifecycle().end(entity, Ending.TRAVEL),
        entity -> !entity.root.ending && !(entity.local && entity.survivesTravel()));
    level = new Level(this, "", 0);
    scene.placements().forgetAll();
    scene.followsOtherBuild = false;
  }

  private void sweep(Consumer<Entity> ender, Predicate<Entity> ends) {
    sweeping = true;
    try {
      // Again and again, since an endPlay may change its mind about what survives.
      for (boolean endedAny = true; endedAny; ) {
        endedAny = false;
        List<Entity> entities = scene.entities(Object.class);
        for (int i = entities.size() - 1; i >= 0 && !scene.isHalted(); i--) {
          if (ends.test(entities.get(i))) {
            ender.accept(entities.get(i));
            endedAny = true;
          }
        }
      }
    } finally {
      sweeping = false;
    }
  }

  /** Of a client's replicas, the server has already ended all but the placed ones. */
  private static boolean staysBehind(Entity entity) {
    return !entity.root.ending
        && (entity.hasAuthority() ? !entity.survivesTravel() : Placements.isPlacedId(entity.id()));
  }
}
