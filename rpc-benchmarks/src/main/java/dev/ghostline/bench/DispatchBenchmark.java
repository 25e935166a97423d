package dev.ghostline.bench;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A call of four primitives from stub to {@code _Implementation}. Those that cross go 64 to a tick
 * over memory, and bear their share of both sides' ticks, the packets and the acknowledgements.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class DispatchBenchmark {
  static final int CALLS_PER_TICK = 64;

  private final TurretGame plain = new TurretGame(false);
  private final TurretGame sealed = new TurretGame(true);
  private long plainCalls;
  private long sealedCalls;
  private long multicasts;

  /** The server's own call, which is encoded, routed and decoded like any other. */
  @Benchmark
  public void local() {
    plain.onServer.fire((int) (plainCalls++ & 63), 1.5f, 12, false);
  }

  @Benchmark
  @OperationsPerInvocation(CALLS_PER_TICK)
  public void reliable() {
    for (int i = 0; i < CALLS_PER_TICK; i++, plainCalls++) {
      plain.onClient.fire(i, 1.5f, 12, false);
    }
    plain.tick();
  }

  @Benchmark
  @OperationsPerInvocation(CALLS_PER_TICK)
  public void unreliable() {
    for (int i = 0; i < CALLS_PER_TICK; i++, plainCalls++) {
      plain.onClient.aim(i, 1.5f, 12, false);
    }
    plain.tick();
  }

  /** Runs on the server and on one client. */
  @Benchmark
  @OperationsPerInvocation(CALLS_PER_TICK)
  public void multicast() {
    for (int i = 0; i < CALLS_PER_TICK; i++, plainCalls++, multicasts++) {
      plain.onServer.flash(i, 1.5f, 12, false);
    }
    plain.tick();
  }

  /** With encryption, where the JDK's cipher allocates for each packet. */
  @Benchmark
  @OperationsPerInvocation(CALLS_PER_TICK)
  public void reliableSealed() {
    for (int i = 0; i < CALLS_PER_TICK; i++, sealedCalls++) {
      sealed.onClient.fire(i, 1.5f, 12, false);
    }
    sealed.tick();
  }

  @TearDown
  public void checkThatAllRan() {
    plain.checkRan(plain.onServer, plainCalls);
    plain.checkRan(plain.onClient, multicasts);
    sealed.checkRan(sealed.onServer, sealedCalls);
  }
}
