package dev.ghostline.bench;

import com.sun.management.ThreadMXBean;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Moving bodies on a server, with a record of where they were, against which the clients are
 * checked.
 */
final class Herd {
  static final Schema SCHEMA = Schema.of(Body.class);

  private static final int FRAMES = 64;

  private final NetServer server;
  private final List<Motion> motions;
  private final boolean positioned;
  private final List<Body> bodies = new ArrayList<>();
  private final float[][] frames;
  private final double[] frameTimes = new double[FRAMES];
  private final ThreadMXBean threads = Measures.threads();
  private int tick;
  private long allocated;

  /** With {@code positioned}, the bodies are relevant by distance. */
  Herd(NetServer server, List<Motion> motions, boolean positioned) {
    this.server = server;
    this.motions = motions;
    this.positioned = positioned;
    frames = new float[FRAMES][motions.size() * Motion.POSE];
    for (float[] frame : frames) {
      for (int w = Motion.POSE - 1; w < frame.length; w += Motion.POSE) {
        frame[w] = 1;
      }
    }
    for (int i = 0; i < motions.size(); i++) {
      bodies.add(server.world().spawn(Body.class, null, body -> body.index = bodies.size()));
    }
  }

  List<Body> bodies() {
    return bodies;
  }

  /** What the server has allocated in its ticks. */
  long allocatedBytes() {
    return allocated;
  }

  /**
   * Ticks the server, and returns the nanoseconds that the library took, without the game's own
   * arithmetic.
   */
  long tick() {
    float[] frame = frames[++tick % FRAMES];
    for (int i = 0; i < motions.size(); i++) {
      motions.get(i).advance(frame, i * Motion.POSE);
      bodies.get(i).take(frame);
    }
    long before = threads.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    server.receive();
    for (int i = 0; positioned && i < bodies.size(); i++) {
      Body body = bodies.get(i);
      body.setNetPosition(body.x, body.y, body.z);
    }
    server.tickActors((float) Motion.STEP);
    server.send();
    long took = System.nanoTime() - start;
    allocated += threads.getCurrentThreadAllocatedBytes() - before;
    frameTimes[tick % FRAMES] = server.world().serverTime();
    return took;
  }

  /**
   * Fails unless every copy is as its body was exactly that many ticks ago, so that nothing was
   * deferred.
   */
  void checkCurrent(List<Body> copies, int ticksLate) {
    float[] frame = frames[(tick - ticksLate) % FRAMES];
    for (Body copy : copies) {
      Measures.check(
          copy.index >= bodies.size() || copy.isWithinOneStepOf(frame),
          "an update was wrong or deferred");
    }
  }

  /** Fails unless every copy is as its body was in the tick that its last update names. */
  void checkAsOfTheirTicks(List<Body> copies) {
    for (Body copy : copies) {
      int age = 0;
      while (age < FRAMES - 1 && frameTimes[(tick - age) % FRAMES] > copy.updateTime()) {
        age++;
      }
      Measures.check(copy.isWithinOneStepOf(frames[(tick - age) % FRAMES]), "an update was wrong");
    }
  }

  /**
   * Delays a client so that its acknowledgements come that many ticks after the tick that they are
   * for.
   */
  static void delayAcks(SimulatedGame game, NetClient client, int ticks) {
    game.network()
        .setFaults(
            game.transportOf(client),
            game.transportOf(game.server()),
            LinkFaults.NONE.withDelay(Duration.ofMillis(1000L * ticks / Motion.HERTZ - 1)));
  }

  /** A game at the rate of the motions, whose server the herd ticks. */
  static SimulatedGame game(Consumer<NetServer.Builder> settings) {
    SimulatedGame game = new SimulatedGame(new SimulatedNetwork(1), SCHEMA, settings);
    game.setTickRate(Motion.HERTZ);
    return game;
  }

  static List<Motion> motions(int count, Function<Random, Motion> kind) {
    Random random = new Random(1);
    return Stream.generate(() -> kind.apply(random)).limit(count).toList();
  }
}
