package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.rewind.Flight;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Volley;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * 100 characters of 18 boxes sway on a grid, with 4 s of history at 60 Hz. Each shot is fired at
 * the next one in turn, from 20 m, at a time between two frames, and must hit.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class RewindBenchmark {
  private static final int CHARACTERS = 100;
  private static final double AGE = 0.307;

  @NetClass
  static class Dummy extends Actor {}

  private final SimulatedGame game = new SimulatedGame(Schema.of());
  private final World world = game.server().world();
  private final Rewind rewind = world.spawnLocal(Rewind.class);
  private final Vector3f position = new Vector3f();
  private final Vector3f origin = new Vector3f();
  private final Vector3f forward = new Vector3f(0, 0, 1);
  private final Vector3f velocity = new Vector3f(0, 1, 100);
  private final Vector3f[] pellets = new Vector3f[10];
  private final Flight flight = new Flight(new Vector3f(0, -10, 0), 0.01f, 2);
  private final Hit hit = new Hit();
  private final Volley volley = new Volley();
  private int shots;

  /** Fills the history. */
  public RewindBenchmark() {
    Humanoid body = new Humanoid();
    Quaternionf facing = new Quaternionf().rotationY(0.3f);
    for (int i = 0; i < CHARACTERS; i++) {
      int index = i;
      rewind.track(
          world.spawnLocal(Dummy.class),
          Humanoid.SKELETON,
          pose -> body.pose(place(index, world.serverTime(), position), facing, pose));
    }
    Arrays.setAll(pellets, i -> new Vector3f((i - 5) * 0.003f, i * 0.003f, 1));
    game.run(Duration.ofSeconds(5));
  }

  private static Vector3f place(int index, double time, Vector3f into) {
    int row = index / 10;
    return into.set(index % 10 * 6 + (float) Math.sin(3 * time + index), 0, row * 30);
  }

  /** No target is shot at the same time twice running, so no blended pose is found again. */
  private double nextTime() {
    shots = (shots + 1) % (7 * CHARACTERS);
    return world.serverTime() - AGE - shots * 1e-4;
  }

  private Vector3f nextOrigin(double time) {
    return place(shots % CHARACTERS, time, origin).add(0, 1.2f, -20);
  }

  /** A whole server tick, in which the game poses all 1,800 boxes and the library records them. */
  @Benchmark
  public void record() {
    game.server().tick();
    game.network().advanceNanos(16_666_667);
  }

  @Benchmark
  public void ray() {
    double time = nextTime();
    Measures.check(rewind.ray(null, time, nextOrigin(time), forward, 500, hit), "a ray missed");
  }

  @Benchmark
  public void volleyOfTen() {
    double time = nextTime();
    Measures.check(
        rewind.volley(null, time, nextOrigin(time), pellets, 50, volley), "a volley missed");
  }

  /** A flight of 0.2 s. */
  @Benchmark
  public void projectile() {
    double time = nextTime();
    flight.launch(time, nextOrigin(time + 0.2), velocity);
    Measures.check(rewind.projectile(null, flight, hit), "a projectile missed");
  }
}
