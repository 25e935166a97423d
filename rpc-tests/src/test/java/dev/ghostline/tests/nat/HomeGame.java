package dev.ghostline.tests.nat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetPath;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.GuestTransport;
import dev.ghostline.sessions.internal.nat.HostTransport;
import dev.ghostline.sessions.internal.nat.Offer;
import dev.ghostline.sessions.internal.nat.Setup;
import dev.ghostline.sessions.internal.stun.StunWriter;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A host, its guests, a meeting point and a relay on the simulator, playing {@link Rally}. */
public final class HomeGame {
  public enum Relay {
    NONE,
    FALLBACK,
    ONLY
  }

  /** One player. It has a client once its transport has a path, as after a real join. */
  public final class Player {
    public final Site site;
    final GuestTransport transport;
    final String name = "guest " + players.size();
    NetClient client;
    Rally rally;
    boolean stalled;

    Player(Site site) {
      this.site = site;
      transport = new GuestTransport(site.socket(), setupOf(site, name), name, listed, this::offer);
    }

    private void offer(Offer offer) {
      offers++;
      viaLobby(
          () -> {
            host.onOffer(offer, source());
            transport.onHostCandidates(listed);
          });
    }

    InetAddress source() {
      return site.routers().isEmpty()
          ? site.socket().localAddress().getAddress()
          : site.routers().get(0).outerAddress();
    }

    private void tick() {
      if (client != null) {
        if (rally != null && serving && steps % 4 == 0) {
          rally.serve();
        }
        client.tick();
        if (client.isClosed()) {
          throw new AssertionError(name + " was disconnected: " + client.disconnectReason());
        }
      } else if (transport.path() == NetPath.NONE) {
        transport.poll((data, length, sender, arrival) -> {});
      } else {
        client =
            NetClient.builder(Rally.SCHEMA)
                .limits(limits)
                .pin(server.serverIdentity())
                .connect(transport, transport.hostAddress());
        client.world().onSpawn(Rally.class, each -> rally = each.isLocallyOwned() ? each : rally);
        client.onError(errors::add);
      }
    }

    PlayerController onServer() {
      return server.players().get(joined.indexOf(this));
    }

    /** Whether both ends say so. */
    boolean isOn(NetPath path) {
      return client.connectionStats().path() == path && onServer().connectionStats().path() == path;
    }
  }

  private record Letter(long dueNs, Runnable delivery) {}

  private static final long LOBBY_DELAY_NS = 150_000_000;

  public final SimulatedNetwork network;
  public final Site hostSite;
  final SimulatedTurn turn;
  final SimulatedTransport stun;
  final NetServer server;
  final HostTransport host;
  final List<Player> players = new ArrayList<>();
  private final List<Player> joined = new ArrayList<>();
  private final Relay relay;
  private final Limits limits;
  private final ArrayDeque<Letter> letters = new ArrayDeque<>();
  private final List<Throwable> errors = new ArrayList<>();

  Candidates listed = Candidates.NONE;
  boolean lobbyIsUp = true;
  boolean hostIsStalled;
  boolean serving = true;
  int ticksPerSecond = 30;
  int offers;
  private long steps;

  public HomeGame(long seed, Site.Line hostLine, Relay relay) {
    this(seed, hostLine, relay, Limits.DEFAULT);
  }

  HomeGame(long seed, Site.Line hostLine, Relay relay, Limits limits) {
    this.limits = limits;
    this.relay = relay;
    network = new SimulatedNetwork(seed, (seed * 0x9E3779B97F4A7C15L) >> 2);
    stun = network.bind(8443);
    turn = new SimulatedTurn(network.bind(new InetSocketAddress("203.0.113.1", 3478)));
    hostSite = Site.on(network, hostLine);
    server = NetServer.builder(Rally.SCHEMA).limits(limits).listen(hostSite.socket());
    server.onError(errors::add);
    Rally.hostOn(server);
    host = server.wrapTransport(HostTransport::new);
    host.configure(setupOf(hostSite, "host"));
    host.setListener(candidates -> viaLobby(() -> listed = candidates));
  }

  Setup setupOf(Site site, String name) {
    return new Setup(
        List.of(site.socket().localAddress()),
        stun.localAddress(),
        relay == Relay.NONE ? null : turn.account(name),
        relay == Relay.ONLY);
  }

  private void viaLobby(Runnable delivery) {
    if (lobbyIsUp) {
      letters.add(new Letter(network.nanoTime() + LOBBY_DELAY_NS, delivery));
    }
  }

  Player add(Site site) {
    Player player = new Player(site);
    players.add(player);
    return player;
  }

  public Player join(Site.Line line) {
    return join(Site.on(network, line));
  }

  Player join(Site site) {
    Player player = add(site);
    runUntil("the join", 8, () -> player.rally != null);
    joined.add(player);
    return player;
  }

  public void step() {
    while (!letters.isEmpty() && letters.peek().dueNs() <= network.nanoTime()) {
      letters.remove().delivery().run();
    }
    if (!hostIsStalled) {
      server.tick();
    }
    for (Player player : players) {
      if (!player.stalled) {
        player.tick();
      }
    }
    turn.tick();
    stun.poll(
        (data, length, sender, arrival) -> {
          byte[] answer = StunWriter.answerBinding(data, length, (InetSocketAddress) sender);
          if (lobbyIsUp && answer.length > 0) {
            stun.send(answer, answer.length, sender);
          }
        });
    network.advanceNanos(1_000_000_000L / ticksPerSecond);
    steps++;
    if (!errors.isEmpty()) {
      throw new AssertionError("A hook threw", errors.get(0));
    }
    if (!hostIsStalled && server.players().size() < joined.size()) {
      throw new AssertionError("The server has lost a player");
    }
  }

  void run(double seconds) {
    for (int i = 0; i < seconds * ticksPerSecond; i++) {
      step();
    }
  }

  Duration runUntil(String what, double mostSeconds, BooleanSupplier condition) {
    long startNs = network.nanoTime();
    while (!condition.getAsBoolean()) {
      if (network.nanoTime() - startNs > mostSeconds * 1e9) {
        throw new AssertionError("No end after " + mostSeconds + " s to the wait for " + what);
      }
      step();
    }
    return Duration.ofNanos(network.nanoTime() - startNs);
  }

  /** Serves one more ball each, and waits until all have come back. */
  public Duration settle() {
    serving = false;
    joined.forEach(player -> player.rally.serve());
    Duration time =
        runUntil("every ball", 12, () -> joined.stream().allMatch(each -> each.rally.isSettled()));
    serving = true;
    return time;
  }
}
