package dev.ghostline.examples.raft.hosting;

import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * The network that bots play on, and its clock.
 *
 * @param clientLines makes a transport for each client, behind the venue's faults
 * @param awaitStep lets the rest of one step pass
 */
public record Venue(Transport serverLine, Supplier<Transport> clientLines, Runnable awaitStep) {
  private static final long STEP_NANOS = 1_000_000_000L / Voyage.STEPS_PER_SECOND;

  /** The simulator, in virtual time. */
  public static Venue simulated(LinkFaults faults, long seed) {
    SimulatedNetwork network = new SimulatedNetwork(seed);
    network.setFaults(faults);
    return new Venue(network.bind(7777), network::open, () -> network.advanceNanos(STEP_NANOS));
  }

  /** Real UDP on free ports of this machine's loopback, in real time. */
  public static Venue loopback(LinkFaults faults, long seed) {
    InetSocketAddress free = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    SplittableRandom seeds = new SplittableRandom(seed);
    long startNanos = System.nanoTime();
    return new Venue(
        NettyTransport.bind(free),
        () -> FaultyTransport.wrap(NettyTransport.bind(free), faults, seeds.nextLong()),
        () -> LockSupport.parkNanos(STEP_NANOS - (System.nanoTime() - startNanos) % STEP_NANOS));
  }
}
