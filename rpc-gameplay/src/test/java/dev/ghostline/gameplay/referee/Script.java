package dev.ghostline.gameplay.referee;

import dev.ghostline.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** What a seed has one body do on the server, and the record of it. */
final class Script {
  private static final List<Double> UPDATE_RATES = List.of(2.0, 4.0, 10.0, 20.0, 30.0, 1e9, 1e9);
  private static final List<Integer> PHYSICS_RATES = List.of(10, 20, 25, 30, 35, 45, 50);

  /** A piece's single steps of 2 m are no speed. Only in a row do they add up to one. */
  static final double PIECE_SPEED = 2 / 0.3;

  private static final float FIELD = 60;
  private static final double SETTLING_SECONDS = 0.15;

  /** How it moves. */
  enum Gait {
    WALKER,
    PIECE,
    PHYSICS,
    DATED_PHYSICS,
    ROCKET,
    FOOTBALL
  }

  final RealPath path = new RealPath();
  final Body body;
  final Gait gait;

  /** The longest time between its samples that the game has asked for so far. */
  double longestPeriod;

  /** The time between the steps of its physics; 0 if it moves with the tick. */
  final double stepSeconds;

  private final SplittableRandom random;
  private final World world;
  private final Vector3f place = new Vector3f();
  private final Vector3f velocity = new Vector3f();
  private final Quaternionf facing = new Quaternionf();
  private final List<Vector3f> track;
  private final boolean changesRate;
  private final boolean sleeps;
  private final List<Double> paceChanges = new ArrayList<>();
  private boolean hasMoved;
  private float turnRate;
  private double decideAt;
  private double steppedAt;
  private int steps;

  Script(World world, SplittableRandom random, int tickHertz) {
    this.world = world;
    this.random = random;
    Gait drawn = pick(List.of(Gait.values()));
    int hertz = drawn == Gait.FOOTBALL ? Football.HERTZ : pick(PHYSICS_RATES);
    boolean stepped = List.of(Gait.PHYSICS, Gait.DATED_PHYSICS, Gait.FOOTBALL).contains(drawn);
    boolean possible = hertz < tickHertz && (drawn != Gait.FOOTBALL || !Football.TRACKS.isEmpty());
    gait = stepped && !possible ? Gait.WALKER : drawn;
    stepSeconds = stepped && possible ? 1.0 / hertz : 0;
    track = gait == Gait.FOOTBALL ? pick(Football.TRACKS) : List.of();
    changesRate = random.nextInt(3) == 0;
    sleeps = random.nextInt(4) == 0;
    place.set(track.isEmpty() ? anywhere() : track.get(0));
    body = world.spawn(Body.class, null, spawned -> spawned.transform.setPosition(place));
    body.script = this::tick;
    steppedAt =
        world.serverTime()
            - (stepSeconds == 0 ? 1.0 / tickHertz : random.nextDouble() * stepSeconds);
    path.add(steppedAt, place, true);
    if (random.nextInt(3) == 0) {
      drawRate();
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Vector3f anywhere() {
    return new Vector3f(random.nextFloat(-FIELD, FIELD), 0, random.nextFloat(-FIELD, FIELD));
  }

  private void drawRate() {
    double hertz = pick(UPDATE_RATES);
    body.setUpdateFrequency(hertz > 1000 ? Double.POSITIVE_INFINITY : hertz);
    paceChanges.add(world.serverTime());
    longestPeriod = Math.max(longestPeriod, 1 / hertz);
  }

  /**
   * Whether its samples have only just begun to come at a new rate, which the view takes a moment
   * to make room for. Undated physics also shows its rate only with its second step.
   */
  boolean isSettling(double time, double arrivedAt) {
    return Stream.concat(paceChanges.stream(), Stream.of(arrivedAt))
        .anyMatch(at -> time > at - stepSeconds && time < at + 2 * stepSeconds + SETTLING_SECONDS);
  }

  private void tick() {
    double now = world.serverTime();
    if (stepSeconds == 0) {
      step(now, now - steppedAt);
    }
    // A game does not make up for a stall: its physics skips what is long overdue.
    steppedAt =
        stepSeconds > 0 && now - steppedAt > 3 * stepSeconds ? now - stepSeconds : steppedAt;
    while (stepSeconds > 0 && steppedAt + stepSeconds <= now) {
      step(steppedAt + stepSeconds, stepSeconds);
    }
  }

  private void step(double time, double seconds) {
    steppedAt = time;
    Vector3f before = new Vector3f(place);
    boolean jumps = time >= decideAt && decide(time);
    if (gait == Gait.FOOTBALL) {
      place.set(track.get(Math.min(++steps, track.size() - 1)));
    } else {
      velocity.rotateY(turnRate * (float) seconds);
      place.fma((float) Math.min(seconds, 0.1), velocity);
    }
    path.add(time, place, jumps);
    if (!hasMoved && !jumps && !place.equals(before) && stepSeconds > 0) {
      hasMoved = true;
      paceChanges.add(time);
    }
    if (jumps) {
      body.transform.teleport(place, facing);
    } else if (gait == Gait.DATED_PHYSICS) {
      body.transform.set(place, facing, time);
    } else {
      body.transform.set(place, facing);
    }
    if (body.isDormant() && !place.equals(before)) {
      body.flushDormancy();
    }
  }

  /** Chooses what to do next, and returns whether that was a teleport. */
  private boolean decide(double time) {
    decideAt = time + random.nextDouble(0.3, 1.5);
    if (changesRate && random.nextInt(3) == 0) {
      drawRate();
    }
    turnRate = random.nextInt(3) == 0 ? random.nextFloat(-2, 2) : 0;
    float speed = gait == Gait.ROCKET ? 40 : random.nextInt(3) == 0 ? 0 : random.nextFloat(1, 8);
    if (gait == Gait.PIECE) {
      place.add(anywhere().normalize(2));
    } else if (gait != Gait.ROCKET || velocity.length() == 0) {
      velocity.set(anywhere().normalize(speed));
    }
    if (sleeps) {
      body.setDormant(velocity.length() == 0);
    }
    if (gait == Gait.FOOTBALL || gait == Gait.ROCKET || random.nextInt(8) > 0) {
      return false;
    }
    place.set(anywhere());
    return true;
  }
}
