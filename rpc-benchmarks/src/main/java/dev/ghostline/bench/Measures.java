package dev.ghostline.bench;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/** The small things that the scenarios measure with. */
final class Measures {
  private Measures() {}

  static ThreadMXBean threads() {
    return (ThreadMXBean) ManagementFactory.getThreadMXBean();
  }

  /** What the threads that are alive have allocated. */
  static long allocatedBytes() {
    return LongStream.of(threads().getThreadAllocatedBytes(threads().getAllThreadIds()))
        .filter(bytes -> bytes > 0)
        .sum();
  }

  static double median(List<? extends Number> samples) {
    return percentile(samples, 0.5);
  }

  static double percentile(List<? extends Number> samples, double share) {
    double[] sorted = samples.stream().mapToDouble(Number::doubleValue).sorted().toArray();
    return sorted[(int) (share * (sorted.length - 1) + 0.5)];
  }

  /** A figure from a run that lost or garbled something is worth nothing. */
  static void check(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalStateException("The run is invalid: " + problem);
    }
  }

  /** Waits, a second at most, until the compiler's threads have left the cores too. */
  static void awaitIdle() {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long napNanos = 25_000_000;
    for (int nap = 0; nap < 40; nap++) {
      long before = system.getProcessCpuTime();
      LockSupport.parkNanos(napNanos);
      if (system.getProcessCpuTime() - before < napNanos / 2) {
        return;
      }
    }
  }
}
