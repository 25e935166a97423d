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
  private static final int TICKS_PER_SHOT = 5;

  private final Vector3f eye = new Vector3f(0, 1.6f, -20);
  private final Agility agility;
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
        new Report("seed", "confirmed %", "without rewind %", "false hits", "mean rewind ms");
    double confirmed = 0;
    double without = 0;
    int falseHits = 0;
    for (int seed = 1; seed <= seeds; seed++) {
      RewindScenario duel = new RewindScenario(acceleration);
      duel.play(seed);
      report.row(
          seed,
          percent(duel.confirmed),
          percent(duel.confirmedWithoutRewind),
          duel.falseHits,
          1000 * duel.rewound / duel.judged);
      confirmed += percent(duel.confirmed) / seeds;
      without += percent(duel.confirmedWithoutRewind) / seeds;
      falseHits += duel.falseHits;
    }
    report.figure("confirmed_percent", confirmed);
    report.figure("confirmed_without_rewind_percent", without);
    report.figure("false_hits", falseHits);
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
      game.runUntil(() -> fired == 2 * SHOTS, Duration.ofMinutes(10));
      game.run(Duration.ofSeconds(1));
    }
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
