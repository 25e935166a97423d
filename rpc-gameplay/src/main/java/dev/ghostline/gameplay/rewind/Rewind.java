package dev.ghostline.gameplay.rewind;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.internal.Listeners;
import dev.ghostline.net.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * Records hit boxes in every tick, and judges shots against them as of a moment in the past. The
 * server makes one with {@code spawnLocal} for each space in which actors can hit each other.
 * Queries change nothing in the world, and allocate nothing. Game thread.
 */
@NetClass
public final class Rewind extends Actor {
  private final List<HitBoxes> targets = new ArrayList<>();
  private final Listeners<PlayerController, Boolean> pingListeners = new Listeners<>();
  private final Shooters shooters = new Shooters(this::tellOfPing);
  private final Tracer tracer = new Tracer(targets, shooters, () -> world().serverTime());
  private final Hit pellet = new Hit();

  private double history = 4;
  private double recordedAt = Double.NEGATIVE_INFINITY;

  Rewind() {}

  /** Sets the level's walls. Without any, nothing blocks a shot but another target. */
  public void setWalls(Walls walls) {
    tracer.walls = requireNonNull(walls);
  }

  /** Sets for how many seconds poses are kept; 4 by default. */
  public void setHistory(double seconds) {
    history = checked("history", seconds);
  }

  /** Sets how many seconds back any player may shoot; 0.4 by default. */
  public void setMaxRewind(double seconds) {
    shooters.maxRewind = checked("rewind", seconds);
  }

  /** Sets the interpolation buffer that players are allowed; 0.15 s, as a client's clock has. */
  public void setMaxViewBuffer(double seconds) {
    shooters.maxViewBuffer = checked("view buffer", seconds);
  }

  /** Sets the round trip above which a player's shots are not rewound; 0.25 s by default. */
  public void setPingThreshold(double seconds) {
    shooters.pingThreshold = checked("ping threshold", seconds);
  }

  private static double checked(String what, double seconds) {
    if (!(seconds >= 0 && seconds <= 60)) {
      throw new IllegalArgumentException("The " + what + " must be 0 to 60 s, but is " + seconds);
    }
    return seconds;
  }

  /**
   * Records an actor's boxes from this tick on, until it is destroyed.
   *
   * @param poser places every box in world space; it runs in each tick, after all actors have
   *     ticked
   * @throws IllegalStateException if this has ended, as at a travel
   */
  public HitBoxes track(Actor actor, Skeleton skeleton, Consumer<Pose> poser) {
    if (isDestroyed()) {
      throw new IllegalStateException(this + " has ended: spawn another, as for each level");
    }
    if (actor.world() != world()) {
      throw new IllegalArgumentException(actor + " is in another world than " + this);
    }
    HitBoxes boxes = new HitBoxes(actor, skeleton, requireNonNull(poser));
    targets.add(boxes);
    // A listener each, so that a poser which throws costs no other actor its record.
    Registration[] recording = new Registration[1];
    Runnable record =
        () -> {
          if (boxes.isGone()) {
            recording[0].remove();
          } else {
            record(boxes);
          }
        };
    recording[0] = world().removeWith(this, world().afterTick(record));

    return boxes;
  }

  private void record(HitBoxes boxes) {
    boxes.record(world().serverTime(), Math.max(history, shooters.maxRewind));
    PlayerController player = boxes.actor.owningPlayer();
    if (player != null) {
      shooters.hasHighPing(player);
    }
  }

  /**
   * The moment at which to judge a shot: what the shooter saw, as far as that can be believed. It
   * never decreases for one player. It is the present for a player with a high ping, and for an
   * actor that no player owns.
   *
   * @param shooter any actor of the player's, such as the pawn or the weapon
   * @param viewTime their claim, from their {@code ViewClock}
   */
  public double shotTime(Actor shooter, double viewTime) {
    PlayerController player = shooter.owningPlayer();
    double now = world().serverTime();
    return player == null ? now : shooters.shotTime(player, viewTime, now);
  }

  /** Whether a player's ping has turned rewind off for them. */
  public boolean hasHighPing(PlayerController player) {
    return shooters.hasHighPing(player);
  }

  /**
   * Listens for a player's ping to rise above the threshold (true), or to recover (false). It hears
   * of those who own a tracked actor, or have shot.
   */
  public Registration onHighPing(BiConsumer<PlayerController, Boolean> listener) {
    return pingListeners.add(listener);
  }

  /** From timers, so that a listener cannot disturb a query or another listener. */
  private void tellOfPing(PlayerController player, boolean high) {
    pingListeners.tell(player, high, task -> after(0, task));
  }

  /**
   * Casts a ray at the boxes as they were. The nearest target is hit, and in the head if the ray
   * passes through its head at all. A ray with no direction, or one that is not finite, misses.
   *
   * @param shooter the pawn or its weapon, or null; the shot passes through it and its owners
   * @return whether it hit a target
   */
  public boolean ray(
      @Nullable Actor shooter,
      double time,
      Vector3fc origin,
      Vector3fc direction,
      float range,
      Hit hit) {
    return tracer.ray(shooter, time, origin, direction, range, hit);
  }

  /** Casts a {@link #ray} for each pellet, and returns whether any hit a target. */
  public boolean volley(
      @Nullable Actor shooter,
      double time,
      Vector3fc origin,
      Vector3fc[] directions,
      float range,
      Volley volley) {
    volley.clear();
    for (Vector3fc direction : directions) {
      if (tracer.ray(shooter, time, origin, direction, range, pellet)) {
        volley.add(requireNonNull(pellet.target()), pellet.isHead());
      }
    }
    return volley.size() > 0;
  }

  /**
   * Follows a flight on from where it was last judged, while the targets move as they did. It stops
   * at the last recorded tick, so call it again in later ones until the flight {@linkplain
   * Flight#isOver is over}.
   *
   * @return whether it hit a target, which it does once at most
   */
  public boolean projectile(@Nullable Actor shooter, Flight flight, Hit hit) {
    flight.over |= isDestroyed();
    return tracer.fly(shooter, flight, recordedAt, hit);
  }

  @Override
  protected void beginPlay() {
    world().removeWith(this, world().onTravel(travel -> targets.forEach(HitBoxes::forget)));
    world().removeWith(this, world().afterTick(this::endTick));
  }

  private void endTick() {
    targets.removeIf(HitBoxes::isGone);
    recordedAt = world().serverTime();
    shooters.review();
  }

  @Override
  protected void endPlay(EndReason reason) {
    targets.forEach(HitBoxes::forget);
    targets.clear();
  }
}
