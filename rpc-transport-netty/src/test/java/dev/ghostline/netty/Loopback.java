package dev.ghostline.netty;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.net.Transport;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens transports on loopback, waits for them with a deadline, and closes them after a test. */
final class Loopback implements AfterEachCallback {
  record Arrival(ByteBuffer data, SocketAddress sender, long nanos) {}

  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(20);

  private final List<Transport> opened = new ArrayList<>();

  static List<Backend> backends() {
    return EpollBackend.opens()
        ? List.of(new NioBackend(), new EpollBackend())
        : List.of(new NioBackend());
  }

  /** Port 0 of this literal address; the test is skipped on a host that lacks it. */
  static InetSocketAddress address(String host) {
    InetSocketAddress address = new InetSocketAddress(host, 0);
    try (DatagramSocket probe = new DatagramSocket(address)) {
      assertThat(probe.isBound()).isTrue();
    } catch (IOException e) {
      assumeTrue(false, "This host has no " + host);
    }
    return address;
  }

  static List<Thread> ioThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(
            thread ->
                thread.getName().startsWith(IoThread.NAME)
                    || thread.getName().startsWith("globalEventExecutor"))
        .toList();
  }

  static void await(String what, BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - start).as("waiting for " + what).isLessThan(PATIENCE_NANOS);
      LockSupport.parkNanos(100_000);
    }
  }

  static byte[] send(Transport from, SocketAddress to, int length) {
    byte[] data = new byte[length];
    new Random(length).nextBytes(data);
    from.send(data, length, to);
    from.flush();
    return data;
  }

  static List<Arrival> receive(Transport transport, int count) {
    List<Arrival> arrivals = new ArrayList<>();
    await(
        count + " datagrams",
        () -> {
          transport.poll(
              (data, length, sender, nanos) ->
                  arrivals.add(
                      new Arrival(ByteBuffer.wrap(Arrays.copyOf(data, length)), sender, nanos)));
          return arrivals.size() >= count;
        });
    assertThat(arrivals).hasSize(count);
    return arrivals;
  }

  static void assertReaches(Transport from, Transport to) {
    byte[] sent = send(from, from.resolve(to.localAddress()), 33);
    assertThat(receive(to, 1).get(0).data().array()).isEqualTo(sent);
  }

  NettyTransport bind(Backend backend) {
    return bind(backend, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
  }

  NettyTransport bind(Backend backend, InetSocketAddress address) {
    return bind(backend, address, HostAddresses::ofInterfaces);
  }

  NettyTransport bind(Backend backend, InetSocketAddress address, HostAddresses hostAddresses) {
    NettyTransport transport =
        NettyTransport.withOwnThread(backend, address, NettyTransport.SERVER_BUFFER, hostAddresses);
    opened.add(transport);
    return transport;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    opened.forEach(Transport::close);
    assertThat(ioThreads()).isEmpty();
  }
}
