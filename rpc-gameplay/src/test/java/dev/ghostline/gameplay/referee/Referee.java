package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
  private static final long SECOND_NS = 1_000_000_000;
  private static final long PLAY_NS = 14 * SECOND_NS;

  /** How long after a join or a mishap everything must be as if it had not been. */
  private static final long RECOVERY_NS = 3 * SECOND_NS;

  private static final double MOST_REWIND_SECONDS = 2;

  /** A player's pawn, from which distances count. */
  @NetClass
  static class Eye extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
  }

  private enum Mishap {
    BURST_LOSS,
    OUTAGE,
    CONGESTION,
    NEW_ROUTE,
    CLIENT_STALLS,
    SERVER_STALLS,
    SERVER_SLEEPS
  }

  private static final class Seat {
    Spectator spectator;
    SimulatedTransport transport;
    PlayerController player;
    long frameNs;
    long nextFrameNs;
  }

  final double tickSeconds;
  private final SplittableRandom random;
  private final SimulatedNetwork network;
  private final SimulatedTransport serverTransport;
  private final NetServer server;
  private final Rewind rewind;
  private final int tickHertz;
  private final boolean byDistance;
  private final boolean lossy;
  private final List<Seat> seats = new ArrayList<>();
  private final Map<Long, Script> scripts = new TreeMap<>();
  private final List<Script> living = new ArrayList<>();
  private final List<Mishap> mishaps = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private LinkFaults line;
  private long nextTickNs;
  private long calmFromNs = RECOVERY_NS;
  private long mishapAtNs;
  private long mendAtNs = Long.MAX_VALUE;
  private int shotsChecked;

  Referee(long seed) {
    random = new SplittableRandom(seed).split();
    network = new SimulatedNetwork(seed, 0);
    tickHertz = pick(20, 30, 60, 60, 128);
    tickSeconds = 1.0 / tickHertz;
    byDistance = random.nextInt(4) == 0;
    lossy = random.nextInt(3) == 0;
    line = drawLine();
    network.setFaults(line);
    serverTransport = network.bind(7777);
    NetServer.Builder builder = NetServer.builder(SCHEMA).plaintext().cullDistance(pick(50, 500));
    server = (byDistance ? builder.fullRateDistance(30) : builder).listen(serverTransport);
    server.onError(errors::add);
    server.onJoin(this::seat);
    rewind = server.world().spawnLocal(Rewind.class);
    rewind.setMaxRewind(MOST_REWIND_SECONDS);
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      connect();
    }
    mishapAtNs = random.nextLong(2 * PLAY_NS);
  }

  private int pick(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private LinkFaults drawLine() {
    LinkFaults steady = LinkFaults.NONE.withDelay(Duration.ofMillis(random.nextInt(2, 150)));
    return lossy
        ? steady.withLoss(random.nextDouble(0.1)).withJitter(Duration.ofMillis(random.nextInt(30)))
        : steady;
  }

  private void connect() {
    Seat seat = new Seat();
    seat.transport = network.open();
    seat.transport.setClockRate(random.nextInt(3) == 0 ? random.nextDouble(0.99, 1.01) : 1);
    NetClient client =
        NetClient.builder(SCHEMA).plaintext().connect(seat.transport, server.localAddress());
    client.onError(errors::add);
    seat.spectator = new Spectator(this, client);
    seat.frameNs = SECOND_NS / pick(30, 60, 60, 144);
    seat.nextFrameNs = random.nextLong(seat.frameNs);
    seats.add(seat);
  }

  private void seat(PlayerController player) {
    player.possess(server.world().spawn(Eye.class));
    seats.stream()
        .filter(seat -> seat.transport.localAddress().equals(player.remoteAddress()))
        .forEach(seat -> seat.player = player);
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
    while (network.nanoTime() < PLAY_NS) {
      long next = seats.stream().mapToLong(seat -> seat.nextFrameNs).reduce(nextTickNs, Math::min);
      network.advanceNanos(next - network.nanoTime());
      disturb(next);
      if (next == nextTickNs) {
        nextTickNs += SECOND_NS / tickHertz;
        tickServer();
      }
      for (Seat seat : seats) {
        if (next == seat.nextFrameNs) {
          seat.nextFrameNs += seat.frameNs;
          seat.spectator.client.tick();
          seat.spectator.checkFrame(!lossy && next >= calmFromNs);
        }
      }
      assertThat(errors).isEmpty();
    }
    Tally tally = new Tally(0, 0, shotsChecked);
    for (Seat seat : seats) {
      assertThat(seat.spectator.client.isConnected()).as("%s", this).isTrue();
      tally = tally.plus(new Tally(seat.spectator.framesChecked, seat.spectator.speedsChecked, 0));
      seat.spectator.client.close();
    }
    server.close();
    return tally;
  }

  private void tickServer() {
    server.receive();
    seats.forEach(this::judgeShots);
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
          .setOwner(seats.get(random.nextInt(seats.size())).player);
    }
    server.tickActors((float) tickSeconds);
    server.send();
  }

  private void spawn() {
    Script script = new Script(server.world(), random.split(), tickHertz);
    scripts.put(script.body.netId(), script);
    living.add(script);
    NetTransform transform = script.body.transform;
    rewind.track(script.body, BOX, pose -> pose.set(0, transform.position(), transform.rotation()));
  }

  /** Each is fired from close by, and must enter the box where the client drew its face. */
  private void judgeShots(Seat seat) {
    Hit hit = new Hit();
    for (Spectator.Shot shot : seat.spectator.shots) {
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
            seat.player.pawn(), shot.viewTime(), origin, new Vector3f(0, -1, 0), 4 * half, hit)) {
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
    seat.spectator.shots.clear();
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

  private void disturb(long nowNs) {
    if (nowNs >= mendAtNs) {
      mendAtNs = Long.MAX_VALUE;
      network.setFaults(line);
      serverTransport.setClockRate(1);
      mishapAtNs = nowNs + random.nextLong(PLAY_NS);
    }
    if (nowNs < mishapAtNs || nowNs < SECOND_NS) {
      return;
    }
    long lengthNs = random.nextLong(SECOND_NS / 20, 2 * SECOND_NS);
    mishapAtNs = Long.MAX_VALUE;
    mendAtNs = nowNs + lengthNs;
    calmFromNs = mendAtNs + RECOVERY_NS;
    List<Mishap> kinds = List.of(Mishap.values());
    Mishap mishap = kinds.get(random.nextInt(kinds.size()));
    mishaps.add(mishap);
    seats.forEach(seat -> seat.spectator.shots.clear());
    switch (mishap) {
      case BURST_LOSS -> network.setFaults(line.withLoss(0.5));
      case OUTAGE -> network.setFaults(line.withLoss(1));
      case CONGESTION ->
          network.setFaults(line.withBandwidth(16_000).withQueue(Duration.ofMillis(300)));
      case NEW_ROUTE -> {
        line = drawLine();
        network.setFaults(line);
      }
      case CLIENT_STALLS -> seats.get(0).nextFrameNs += lengthNs;
      case SERVER_STALLS -> nextTickNs += lengthNs;
      case SERVER_SLEEPS -> {
        nextTickNs += lengthNs;
        serverTransport.setClockRate(Double.MIN_NORMAL);
      }
    }
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.3f s into a game at %d Hz%s, after %s (calm from %.2f), on %s",
        (double) network.nanoTime() / SECOND_NS,
        tickHertz,
        byDistance ? " with rates by distance" : "",
        mishaps,
        (double) calmFromNs / SECOND_NS,
        lossy ? "a lossy line" : "a steady line");
  }
}
