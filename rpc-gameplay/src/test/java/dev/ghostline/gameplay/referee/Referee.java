package dev.ghostline.gameplay.referee;

import dev.ghostline.Actor;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.joml.Vector3f;

/**
 * One seed of a game in which bodies move in every way, the lines and clocks misbehave, and each
 * frame of each client is held against the server's real paths.
 */
final class Referee {
  private static final Schema SCHEMA = Schema.of(Body.class, Eye.class, NetTransform.class);
  private static final Skeleton BOX =
      Skeleton.builder()
          .box("all", Spectator.BOX_SIDE, Spectator.BOX_SIDE, Spectator.BOX_SIDE)
          .build();
  private static final long PLAY_NS = 14 * Venue.SECOND_NS;
  private static final double MOST_REWIND_SECONDS = 2;

  /** A player's pawn, from which distances count. */
  @NetClass
  static class Eye extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
  }

  final double tickSeconds;

  private final Venue venue;
  private final SplittableRandom random;
  private final World world;
  private final Rewind rewind;
  private final boolean byDistance;
  private final List<Spectator> spectators = new ArrayList<>();
  private final Map<Long, Script> scripts = new TreeMap<>();
  private final List<Script> living = new ArrayList<>();
  private int shotsChecked;

  Referee(long seed) {
    random = new SplittableRandom(seed).split();
    byDistance = random.nextInt(4) == 0;
    venue =
        new Venue(
            seed,
            random,
            SCHEMA,
            Venue.pick(random, 20, 30, 60, 60, 128),
            PLAY_NS,
            this::configure);
    tickSeconds = venue.tickSeconds;
    world = venue.server.world();
    venue.server.onJoin(player -> player.possess(world.spawn(Eye.class)));
    venue.onMishap = () -> spectators.forEach(spectator -> spectator.shots.clear());
    rewind = world.spawnLocal(Rewind.class);
    rewind.setMaxRewind(MOST_REWIND_SECONDS);
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      Venue.Seat seat = venue.connect();
      Spectator spectator = new Spectator(this, seat.client);
      seat.afterFrame = () -> spectator.checkFrame(venue.isCalm());
      spectators.add(spectator);
    }
  }

  private void configure(NetServer.Builder server) {
    server.cullDistance(Venue.pick(random, 50, 500));
    if (byDistance) {
      server.fullRateDistance(30);
    }
  }

  Script scriptOf(long netId) {
    return scripts.get(netId);
  }

  /** What was checked, so that a run can show that it checked anything. */
  record Tally(long frames, long speeds, long shots) {
    Tally plus(Tally other) {
      return new Tally(frames + other.frames, speeds + other.speeds, shots + other.shots);
    }
  }

  Tally run() {
    venue.playUntil(PLAY_NS, this::act);
    venue.close();
    return spectators.stream()
        .map(each -> new Tally(each.framesChecked, each.speedsChecked, 0))
        .reduce(new Tally(0, 0, shotsChecked), Tally::plus);
  }

  private void act() {
    for (int i = 0; i < spectators.size(); i++) {
      judgeShots(spectators.get(i), venue.seats.get(i).player);
    }
    if (living.size() < 3 || random.nextDouble() < tickSeconds) {
      spawn();
    }
    if (random.nextDouble() < tickSeconds) {
      living.remove(random.nextInt(living.size())).body.destroy();
    }
    if (!living.isEmpty() && random.nextDouble() < tickSeconds) {
      living
          .get(random.nextInt(living.size()))
          .body
          .setOwner(venue.seats.get(random.nextInt(venue.seats.size())).player);
    }
  }

  private void spawn() {
    Script script = new Script(world, random.split(), venue.tickHertz);
    scripts.put(script.body.netId(), script);
    living.add(script);
    NetTransform transform = script.body.transform;
    rewind.track(script.body, BOX, pose -> pose.set(0, transform.position(), transform.rotation()));
  }

  /** Each is fired from close by, and must enter the box where the client drew its face. */
  private void judgeShots(Spectator spectator, PlayerController player) {
    Hit hit = new Hit();
    for (Spectator.Shot shot : spectator.shots) {
      if (shot.target().body.isDestroyed() || shot.slack() > Spectator.BOX_SIDE / 4) {
        continue;
      }
      shotsChecked++;
      float half = Spectator.BOX_SIDE / 2;
      for (float side : new float[] {-1, 1}) {
        float aside = side * (half - (float) shot.slack());
        Vector3f origin = new Vector3f(aside, 2 * half, aside).add(shot.at());
        // Its own owner's shots pass through the shooter's owners alone, so the pawn shoots.
        if (!rewind.ray(
            player.pawn(), shot.viewTime(), origin, new Vector3f(0, -1, 0), 4 * half, hit)) {
          throw new AssertionError(
              shot.target().body
                  + " ("
                  + shot.target().gait
                  + ", period "
                  + shot.target().longestPeriod
                  + ", step "
                  + shot.target().stepSeconds
                  + ") is missed by "
                  + shot
                  + "; "
                  + this);
        }
      }
    }
    spectator.shots.clear();
  }

  /** The longest time by which a calm line leaves a body's ticks out. */
  double longestGap(Script script) {
    double period = script.longestPeriod > tickSeconds ? script.longestPeriod + tickSeconds : 0;
    return period + (byDistance ? 4 * tickSeconds : 0);
  }

  /**
   * How far from where it was drawn a body may be judged. The server knows all but the thinning by
   * distance.
   */
  double aimSlack(Script script, double time) {
    double reach = longestGap(script) + script.stepSeconds + 2 * tickSeconds;
    RealPath path = script.path;
    if (byDistance && path.jumpsBetween(time - reach - 1, time + reach)) {
      return Double.POSITIVE_INFINITY;
    }
    double thinned = byDistance ? 2 * path.corner(time - reach, time + reach) : 0;
    return 0.005
        + thinned
        + path.topSpeed(time - reach, time + reach) * (byDistance ? 0.01 : 0.001);
  }

  @Override
  public String toString() {
    return venue + (byDistance ? ", with rates by distance" : "");
  }
}
