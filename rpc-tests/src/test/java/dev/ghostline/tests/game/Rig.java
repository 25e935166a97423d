package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A server and its clients on either network, all ticked by the test's thread. */
final class Rig implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  final NetServer server;
  private final Schema schema;
  private final Supplier<Transport> transports;
  private final Transport clock;
  private final List<NetEndpoint> endpoints = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private final List<PlayerController> joined = new ArrayList<>();

  /** A client, and its controller on the server. */
  record Seat(NetClient client, PlayerController player) {
    <T> List<T> actors(Class<T> type) {
      return client.world().actors(type);
    }
  }

  Rig(Schema schema, Supplier<Transport> transports) {
    this.schema = schema;
    this.transports = transports;
    clock = transports.get();
    server = add(NetServer.builder(schema).listen(clock));
    server.onJoin(joined::add);
  }

  static NettyTransport loopback(int port) {
    return NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
  }

  static Rig onUdp(Schema schema) {
    return new Rig(schema, () -> loopback(0));
  }

  static Rig simulated(Schema schema) {
    return new Rig(schema, new SimulatedNetwork(0)::open);
  }

  private <E extends NetEndpoint> E add(E endpoint) {
    endpoint.onError(errors::add);
    endpoints.add(endpoint);
    return endpoint;
  }

  Seat join() {
    return join(transports.get());
  }

  Seat join(Transport transport) {
    NetClient client = add(NetClient.builder(schema).connect(transport, server.localAddress()));
    runUntil(client::isConnected);
    return new Seat(client, joined.get(joined.size() - 1));
  }

  void step() {
    endpoints.forEach(NetEndpoint::tick);
    assertThat(errors).isEmpty();
    clock.idle(Duration.ofMillis(clock instanceof SimulatedTransport ? 16 : 1).toNanos());
  }

  void runUntil(BooleanSupplier condition) {
    long start = clock.nanoTime();
    while (!condition.getAsBoolean()) {
      assertThat(Duration.ofNanos(clock.nanoTime() - start)).as("time waited").isLessThan(PATIENCE);
      step();
    }
  }

  @Override
  public void close() {
    endpoints.forEach(NetEndpoint::close);
  }
}
