package dev.ghostline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The build runs this without C2, so it holds without escape analysis. */
class CallAllocationTest {
  private static final int TICKS = 1000;

  private final DispatchBenchmark benchmark = new DispatchBenchmark();

  private static long bytesAllocatedBy(Runnable tick) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < TICKS; i++) {
      tick.run();
    }
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "reliable", "unreliable", "multicast"})
  void callsOfPrimitivesAndTheTicksAroundThemAllocateNothing(String kind) {
    Runnable tick =
        switch (kind) {
          case "local" -> benchmark::local;
          case "reliable" -> benchmark::reliable;
          case "unreliable" -> benchmark::unreliable;
          default -> benchmark::multicast;
        };

    // The best of three, since buffers grow and classes load in the first.
    long least = LongStream.generate(() -> bytesAllocatedBy(tick)).limit(3).min().orElseThrow();

    benchmark.checkThatAllRan();
    assertThat(least).isZero();
  }
}
