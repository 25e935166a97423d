package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.bench.Duelist.Agility;
import dev.ghostline.bench.Duelist.Input;
import dev.ghostline.bench.Duelist.Shot;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.joml.Vector3f;

/**
 * One player strafes and another shoots from 20 m, each on a line of 150 ms, 20 ms of jitter and 5%
 * loss. Every other shot is aimed at the target as the shooter sees it, and the rest 5 cm clear.
 *
 * <p>In the rough duel, the shooter's game also hitches for 250 ms every five seconds, both lines
 * lose everything for 100 ms every three, and half way through their round trip steps to 200 ms.
 */
final class RewindScenario {
  static final int SHOTS = 1000;
  static final float USUAL_ACCELERATION = 50;

  private static final Schema SCHEMA =
      Schema.of(Duelist.class, Duelist.Legs.class, NetTransform.class);
  private static final LinkFaults LINE =
      LinkFaults.NONE
          .withDelay(Duration.ofMillis(75))
          .withJitter(Duration.ofMillis(20))
          .withLoss(0.05);
  private static final LinkFaults LONGER_LINE = LINE.withDelay(Duration.ofMillis(100));
  private static final int TICKS_PER_SHOT = 5;

  // The mishaps of the rough duel, in ticks at 60 Hz.
  private static final int HITCH_TICKS = 15;
  private static final int HITCH_PERIOD_TICKS = 300;
  private static final int OUTAGE_TICKS = 6;
  private static final int OUTAGE_PERIOD_TICKS = 180;

  private final Vector3f eye = new Vector3f(0, 1.6f, -20);
  private final Agility agility;
  private final boolean rough;
  private int fired;
  private int ticks;
  private int strafe;
  private int ticksToTurn;
  private int judged;
  private double rewound;
  int confirmed;
  int confirmedWithoutRewind;
  int falseHits;

  RewindScenario(float acceleration) {
    this(acceleration, false);
  }

  RewindScenario(float acceleration, boolean rough) {
    this.rough = rough;
    agility = new Agility(acceleration);
  }

  /** Takes how many seeds to play, and the target's acceleration in m/s². */
  static void run(List<String> arguments) {
    int seeds = arguments.isEmpty() ? 1 : Integer.parseInt(arguments.get(0));
    float acceleration =
        arguments.size() < 2 ? USUAL_ACCELERATION : Float.parseFloat(arguments.get(1));
    if (seeds < 1 || !(acceleration > 0)) {
      throw new IllegalArgumentException("The seeds and the acceleration must be positive");
    }
    Report report =
        new Report(
            "seed",
            "confirmed %",
            "without rewind %",
            "false hits",
            "mean rewind ms",
            "rough: confirmed %",
            "rough: false hits");
    double confirmed = 0;
    double without = 0;
    int falseHits = 0;
    double confirmedRough = 0;
    int falseHitsRough = 0;
    for (int seed = 1; seed <= seeds; seed++) {
      RewindScenario duel = new RewindScenario(acceleration);
      duel.play(seed);
      RewindScenario roughDuel = new RewindScenario(acceleration, true);
      roughDuel.play(seed);
      report.row(
          seed,
          percent(duel.confirmed),
          percent(duel.confirmedWithoutRewind),
          duel.falseHits,
          1000 * duel.rewound / duel.judged,
          percent(roughDuel.confirmed),
          roughDuel.falseHits);
      confirmed += percent(duel.confirmed) / seeds;
      without += percent(duel.confirmedWithoutRewind) / seeds;
      falseHits += duel.falseHits;
      confirmedRough += percent(roughDuel.confirmed) / seeds;
      falseHitsRough += roughDuel.falseHits;
    }
    report.figure("confirmed_percent", confirmed);
    report.figure("confirmed_without_rewind_percent", without);
    report.figure("false_hits", falseHits);
    report.figure("confirmed_rough", confirmedRough);
    report.figure("false_hits_rough", falseHitsRough);
    report.print();
  }

  private static double percent(int shots) {
    return 100.0 * shots / SHOTS;
  }

  void play(long seed) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(LINE);
    try (SimulatedGame game =
        new SimulatedGame(network, SCHEMA, server -> server.service(Agility.class, agility))) {
      World world = game.server().world();
      Duelist target = world.spawn(Duelist.class);
      Duelist shooter = world.spawn(Duelist.class);
      NetClient targetClient = join(game, target);
      NetClient shooterClient = join(game, shooter);
      Rewind rewind = world.spawnLocal(Rewind.class);
      rewind.track(target, Humanoid.SKELETON, target::pose);
      shooter.legs.trigger = (input, viewTime) -> judge(rewind, shooter, input, viewTime);
      game.run(Duration.ofSeconds(2));

      Random random = new Random(seed);
      Duelist runner = requireNonNull(game.copyOf(target, targetClient));
      runner.legs.hands = () -> strafe(runner, random);
      game.run(Duration.ofSeconds(1));
      Marksman marksman =
          new Marksman(eye, requireNonNull(game.copyOf(target, shooterClient)), random);
      requireNonNull(game.copyOf(shooter, shooterClient)).legs.hands = () -> shoot(marksman);
      if (rough) {
        playRough(game, shooterClient, random.nextInt(OUTAGE_PERIOD_TICKS));
      } else {
        game.runUntil(() -> fired == 2 * SHOTS, Duration.ofMinutes(10));
      }
      game.run(Duration.ofSeconds(1));
    }
  }

  /** The seed shifts the outages against the hitches, so that in some duels they meet. */
  private void playRough(SimulatedGame game, NetClient shooter, int outageShiftTicks) {
    for (int tick = 0; fired < 2 * SHOTS; tick++) {
      if (shooter.isClosed()) {
        throw new IllegalStateException("The shooter was dropped: " + shooter.disconnectReason());
      }
      LinkFaults line = fired < SHOTS ? LINE : LONGER_LINE;
      boolean outage = (tick + outageShiftTicks) % OUTAGE_PERIOD_TICKS < OUTAGE_TICKS;
      game.network().setFaults(outage ? line.withLoss(1) : line);
      game.setStalled(shooter, tick % HITCH_PERIOD_TICKS >= HITCH_PERIOD_TICKS - HITCH_TICKS);
      game.step();
    }
    game.network().setFaults(LONGER_LINE);
  }

  private NetClient join(SimulatedGame game, Duelist pawn) {
    NetClient client =
        game.connect(
            NetClient.builder(SCHEMA).service(Agility.class, agility), game.network().open());
    game.playerOf(game.awaitJoin(client)).possess(pawn);
    return client;
  }

  /** Turns every 0.25 to 0.75 s, and toward the middle when 5 m from it. */
  private Input strafe(Duelist runner, Random random) {
    if (--ticksToTurn <= 0) {
      float x = runner.legs.state().x();
      strafe = (Math.abs(x) > 5 ? x > 0 : strafe > 0) ? -1 : 1;
      ticksToTurn = 15 + random.nextInt(31);
    }
    return new Input(strafe, Shot.NONE, 0, 0);
  }

  private Input shoot(Marksman marksman) {
    if (++ticks % TICKS_PER_SHOT != 0 || fired == 2 * SHOTS) {
      return Input.IDLE;
    }
    boolean aimed = fired++ % 2 == 0;
    Vector3f aim = aimed ? marksman.aimAt() : marksman.aimBeside();
    return new Input(0, aimed ? Shot.AIMED : Shot.CLEAR, aim.x, aim.y);
  }

  private void judge(Rewind rewind, Duelist shooter, Input input, double viewTime) {
    Vector3f direction = new Vector3f(input.x(), input.y(), 0).sub(eye);
    double now = rewind.world().serverTime();
    double time = rewind.shotTime(shooter, viewTime);
    judged++;
    rewound += now - time;
    int hits = rewind.ray(shooter, time, eye, direction, 100, new Hit()) ? 1 : 0;
    if (input.shot() == Shot.AIMED) {
      confirmed += hits;
      confirmedWithoutRewind += rewind.ray(shooter, now, eye, direction, 100, new Hit()) ? 1 : 0;
    } else {
      falseHits += hits;
    }
  }
}
