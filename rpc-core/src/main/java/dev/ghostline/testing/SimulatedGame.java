package dev.ghostline.testing;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Part;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server and its clients, and perhaps {@linkplain #addServer more servers}, on a {@link
 * SimulatedNetwork}, ticked together in virtual time on the calling thread. What a hook throws
 * fails the step, unless {@link #takeErrors} is told to expect it.
 */
public final class SimulatedGame implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final SimulatedNetwork network;
  private final Schema schema;
  private final NetServer server;
  private final List<NetServer> servers = new ArrayList<>();
  private final Map<NetEndpoint, SimulatedTransport> transports = new HashMap<>();
  private final List<NetClient> clients = new ArrayList<>();
  private final Set<NetEndpoint> stalled = new HashSet<>();
  private final List<Throwable> errors = new ArrayList<>();
  private long tickNanos = Duration.ofSeconds(1).toNanos() / 60;
  private boolean expectsErrors;

  /** A server with default settings on a faultless network. */
  public SimulatedGame(Schema schema) {
    this(new SimulatedNetwork(0), schema, builder -> {});
  }

  /** A server with the given settings, on port 7777 of the given network. */
  public SimulatedGame(
      SimulatedNetwork network, Schema schema, Consumer<NetServer.Builder> settings) {
    this.network = network;
    this.schema = schema;
    server = addServer(7777, settings);
  }

  /**
   * Starts another server, and ticks it along with the rest. To restart one, let its transport
   * {@linkplain SimulatedTransport#crash crash}, {@linkplain #setStalled stall} it, and add another
   * on its port.
   */
  public NetServer addServer(int port, Consumer<NetServer.Builder> settings) {
    NetServer.Builder builder = NetServer.builder(schema);
    settings.accept(builder);
    SimulatedTransport transport = network.bind(port);
    NetServer added = builder.listen(transport);
    servers.add(added);
    transports.put(added, transport);
    added.onError(errors::add);
    return added;
  }

  /** The network, whose faults may be changed at any time. */
  public SimulatedNetwork network() {
    return network;
  }

  /** The first server. */
  public NetServer server() {
    return server;
  }

  /** The clients that have not closed, in the order of their adding. */
  public List<NetClient> clients() {
    return clients.stream().filter(client -> !client.isClosed()).collect(Backports.toList());
  }

  /** The transport of a server, or of a client that {@link #connect} made. */
  public SimulatedTransport transportOf(NetEndpoint endpoint) {
    return requireNonNull(
        transports.get(endpoint), "This game did not make that endpoint's transport");
  }

  /** Sets how many steps make a second; 60 by default. */
  public void setTickRate(int hz) {
    tickNanos = Duration.ofSeconds(1).toNanos() / hz;
  }

  /** Adds a client, which connects during the following steps. */
  public NetClient connect() {
    return connect(NetClient.builder(schema), network.open());
  }

  /** Adds a client with settings and a transport of its own. */
  public NetClient connect(NetClient.Builder builder, SimulatedTransport transport) {
    return connect(builder, transport, server);
  }

  /** The same, to any of the servers. */
  public NetClient connect(NetClient.Builder builder, SimulatedTransport transport, NetServer to) {
    NetClient client = builder.connect(transport, to.localAddress());
    transports.put(client, transport);
    return add(client);
  }

  /**
   * Ticks a client that was made elsewhere, as by {@link NetServer#connectLocal()}, along with the
   * rest.
   */
  public NetClient add(NetClient client) {
    clients.add(client);
    client.onError(errors::add);
    return client;
  }

  /** Adds a client, and steps until it is connected. */
  public NetClient join() {
    return awaitJoin(connect());
  }

  /** Steps until a client is connected, and fails if it is turned away. */
  public NetClient awaitJoin(NetClient client) {
    runUntil(() -> client.isConnected() || client.isClosed());
    if (client.isClosed()) {
      throw new AssertionError("The client did not get in: " + client.disconnectReason());
    }
    return client;
  }

  /** The controller of a connected client, on the server that it is with. */
  public PlayerController playerOf(NetClient client) {
    long id = Part.of(client.controller()).id();
    return serverOf(client).players().stream()
        .filter(player -> Part.of(player).id() == id)
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("The server no longer has that client's player"));
  }

  /** The server that a connected client is with: the newest at its address, or else the first. */
  public NetServer serverOf(NetClient client) {
    SocketAddress address = client.controller().remoteAddress();
    return servers.stream()
        .filter(each -> each.localAddress().equals(address))
        .reduce(server, (earlier, later) -> later);
  }

  /** A client's copy of one of its server's actors, or null if it has none. */
  public <T extends Actor> @Nullable T copyOf(T actor, NetClient client) {
    Part copy =
        client.isConnected()
            ? Part.of(client.controller()).entity().scene().find(Part.of(actor).id())
            : null;
    @SuppressWarnings("unchecked") // An id stands for one class on both sides.
    T result = copy == null ? null : (T) copy.instance;
    return result;
  }

  /** Leaves an endpoint out of the steps, as if its game thread were busy, or takes it back in. */
  public void setStalled(NetEndpoint endpoint, boolean isStalled) {
    if (isStalled) {
      stalled.add(endpoint);
    } else {
      stalled.remove(endpoint);
    }
  }

  /** Ticks the servers and then each client, and lets one tick of time pass. */
  public void step() {
    for (int i = 0; i < servers.size(); i++) {
      tick(servers.get(i));
    }
    for (int i = 0; i < clients.size(); i++) {
      tick(clients.get(i));
    }
    clients.removeIf(NetClient::isClosed);
    network.advanceNanos(tickNanos);
    if (!errors.isEmpty() && !expectsErrors) {
      throw new AssertionError("A hook threw", errors.remove(0));
    }
  }

  private void tick(NetEndpoint endpoint) {
    if (!stalled.contains(endpoint)) {
      endpoint.tick();
    }
  }

  /** Steps for this much virtual time. */
  public void run(Duration time) {
    for (long end = network.nanoTime() + time.toNanos(); end - network.nanoTime() > 0; ) {
      step();
    }
  }

  /** Steps until a condition holds, and fails if it does not within a virtual minute. */
  public Duration runUntil(BooleanSupplier condition) {
    return runUntil(condition, PATIENCE);
  }

  /** Steps until a condition holds, and returns how much virtual time that took. */
  public Duration runUntil(BooleanSupplier condition, Duration limit) {
    long start = network.nanoTime();
    while (!condition.getAsBoolean()) {
      if (network.nanoTime() - start > limit.toNanos()) {
        throw new AssertionError(
            "The condition did not hold within " + limit.toMillis() + " ms of virtual time");
      }
      step();
    }
    return Duration.ofNanos(network.nanoTime() - start);
  }

  /** Runs part of a test in which hooks may throw, and returns what they threw. */
  public List<Throwable> takeErrors(Runnable part) {
    expectsErrors = true;
    try {
      part.run();
      return List.copyOf(errors);
    } finally {
      expectsErrors = false;
      errors.clear();
    }
  }

  /** Closes the clients and the servers. */
  @Override
  public void close() {
    clients.forEach(NetClient::close);
    servers.forEach(NetServer::close);
  }
}
