package dev.ghostline.gameplay.rewind;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.gameplay.internal.ServerView;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/** Follows rays and flights through the targets' histories and the walls. */
final class Tracer {
  /** A flight is straight for this long, which under gravity is true to half a millimetre. */
  private static final double LEG_SECONDS = 1.0 / 60;

  /** Near a target, a leg is judged in parts, during each of which the target stands still. */
  private static final int PARTS = 16;

  private final List<HitBoxes> targets;
  private final Shooters shooters;
  private final DoubleSupplier clock;
  private final List<HitBoxes> near = new ArrayList<>();
  private final Ray ray = new Ray();
  private final Vector3f from = new Vector3f();
  private final Vector3f along = new Vector3f();
  Walls walls = (origin, direction, range) -> range;

  private final ServerView shooterView = new ServerView();

  /** Null if targets are judged where they were, and not where they were drawn. */
  private @Nullable ServerView view;

  Tracer(List<HitBoxes> targets, Shooters shooters, DoubleSupplier clock) {
    this.shooters = shooters;
    this.clock = clock;
    this.targets = targets;
  }

  boolean ray(
      @Nullable Actor shooter,
      double time,
      Vector3fc origin,
      Vector3fc direction,
      float range,
      Hit hit) {
    boolean blocked = ray.set(origin, direction, range, 0) && stopAtWall();
    findNear(shooter, time, time);
    if (hitNearest(time, hit)) {
      return true;
    }
    hit.miss(ray, blocked);
    return false;
  }

  /** Judges a flight as far as the time up to which there are poses. */
  boolean fly(@Nullable Actor shooter, Flight flight, double until, Hit hit) {
    double end = Math.min(flight.lifetime, until - flight.launchTime);
    flight.positionAfter(flight.judged, ray.origin);
    ray.length = 0;
    hit.miss(ray, false);
    while (!flight.over && flight.judged < end) {
      double start = flight.judged;
      flight.judged = Math.min(end, start + LEG_SECONDS);
      boolean found = leg(shooter, flight, start, hit);
      flight.over = found || hit.isWall() || flight.judged >= flight.lifetime;
      if (found) {
        return true;
      }
    }
    return false;
  }

  private boolean leg(@Nullable Actor shooter, Flight flight, double start, Hit hit) {
    flight.positionAfter(start, from);
    float length = flight.positionAfter(flight.judged, along).sub(from).length();
    if (length == 0) {
      along.set(1, 0, 0); // One that stands still can be walked into.
    }
    if (!ray.set(from, along, length, flight.radius)) {
      return false;
    }
    boolean blocked = stopAtWall();
    hit.miss(ray, blocked);
    findNear(shooter, flight.launchTime + start, flight.launchTime + flight.judged);
    float free = ray.length;
    for (int part = 0; part < PARTS && !near.isEmpty(); part++) {
      float offset = length * part / PARTS;
      if (offset > free) {
        break;
      }
      ray.origin.set(from).fma(offset, ray.direction);
      ray.length = Math.min(length / PARTS, free - offset);
      double after = start + (flight.judged - start) * (part + 0.5) / PARTS;
      if (hitNearest(flight.launchTime + after, hit)) {
        return true;
      }
    }
    return false;
  }

  private boolean stopAtWall() {
    float distance = walls.distance(ray.origin, ray.direction, ray.length);
    if (distance < ray.length) {
      ray.length = Math.max(0, distance);
      return true;
    }
    return false;
  }

  private void findNear(@Nullable Actor shooter, double since, double until) {
    near.clear();
    PlayerController viewer = shooter == null ? null : shooter.owningPlayer();
    double now = clock.getAsDouble();
    // What the server's own actors shoot at, and a shot in the present, nobody was shown.
    boolean asDrawn = since < now && (shooter == null || viewer != null);
    view = asDrawn ? shooterView.of(viewer, Math.min(since, now - shooters.maxRewind)) : null;
    double spareRewind = Math.max(0, since - (now - shooters.maxRewind));
    for (int i = 0; i < targets.size(); i++) {
      HitBoxes target = targets.get(i);
      target.lag = asDrawn ? Math.min(spareRewind, target.extraDelay(since, viewer)) : 0;
      if (target.mayTouch(ray, since - target.lag, until - target.lag, view)
          && !isOrOwns(target.actor, shooter)
          && !target.isGone()) {
        near.add(target);
      }
    }
  }

  private static boolean isOrOwns(Actor target, @Nullable Actor shooter) {
    Actor link = shooter;
    while (link != null && link != target) {
      link = link.owner();
    }
    return link != null;
  }

  private boolean hitNearest(double time, Hit hit) {
    float nearest = Ray.MISS;
    for (int i = 0; i < near.size(); i++) {
      HitBoxes target = near.get(i);
      Pose pose = target.past;
      float distance = target.rewindTo(time - target.lag, view) ? pose.enter(ray) : Ray.MISS;
      if (distance < nearest) {
        nearest = distance;
        hit.set(target.actor, pose.skeleton(), pose.enteredBox, ray, pose.enteredBoxAt);
      }
    }
    return nearest != Ray.MISS;
  }
}
