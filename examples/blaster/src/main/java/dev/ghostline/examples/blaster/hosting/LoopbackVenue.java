package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;

/** Real sockets and a real clock. */
final class LoopbackVenue implements Venue {
  private static final long STEP_NANOS = 1_000_000_000L / Rules.STEP_RATE;
  private static final long FLUSH_NANOS = 2_000_000;

  private final LinkFaults faults;
  private final SplittableRandom seeds;
  private final List<Transport> lines = new ArrayList<>();
  private long due = System.nanoTime();

  LoopbackVenue(LinkFaults faults, long seed) {
    this.faults = faults;
    seeds = new SplittableRandom(seed);
  }

  @Override
  public Transport bind() {
    return NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  @Override
  public Transport open() {
    Transport line = FaultyTransport.wrap(bind(), faults, seeds.nextLong());
    lines.add(line);
    return line;
  }

  @Override
  public void awaitStep() {
    due = Math.max(due + STEP_NANOS, System.nanoTime() - STEP_NANOS);
    for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
      LockSupport.parkNanos(Math.min(left, FLUSH_NANOS));
      // A faulty line has no thread, and would hold what is due until its client's next tick.
      lines.forEach(Transport::flush);
    }
  }
}
