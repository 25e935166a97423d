package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.examples.blaster.bots.Bot;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.examples.blaster.rules.BlasterMode;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Claims;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.net.NetStats;
import dev.ghostline.sessions.Lobby;
import java.util.ArrayList;
import java.util.List;

/**
 * A server and its bots in one thread: the lobby, the warm-up, and one match whose scores then
 * stand.
 *
 * <pre>{@code
 * try (BotMatch match = new BotMatch(Venue.simulated(LinkFaults.NONE, 1), BlasterServer.builder(), 8, 20, 1)) {
 *   Report report = match.play();      // or step() by step()
 * }
 * }</pre>
 */
public final class BotMatch implements AutoCloseable {
  private static final int WARM_UP_SECONDS = 3;
  private static final int SETTLE_SECONDS = 3;
  private static final int PATIENCE_SECONDS = 30;

  /** What IPv4 and UDP add to each datagram. */
  private static final int HEADER_BYTES = 28;

  private final Venue venue;
  private final NetServer server;
  private final BlasterMode mode;
  private final List<NetClient> clients = new ArrayList<>();
  private final List<Long> tickNanos = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private long steps;

  /**
   * Starts the server, and has the bots connect. What a hook throws comes out of {@link #step}.
   *
   * @param builder from {@link BlasterServer#builder}, with any further settings
   */
  public BotMatch(Venue venue, NetServer.Builder builder, int players, double seconds, long seed) {
    this.venue = venue;
    server = builder.listen(venue.bind());
    server.onError(errors::add);
    mode =
        BlasterMode.start(
            server.world(), new Rules(players, WARM_UP_SECONDS, seconds, Double.POSITIVE_INFINITY));
    Lobby.open(server, players, Level.ARENA.name());
    for (int number = 1; number <= players; number++) {
      NetClient client =
          Bot.configure(NetClient.builder(Rules.SCHEMA), number, seed)
              .connect(venue.open(), server.localAddress());
      client.onError(errors::add);
      clients.add(client);
    }
  }

  /** The server. */
  public NetServer server() {
    return server;
  }

  /** The bots' clients. */
  public List<NetClient> clients() {
    return List.copyOf(clients);
  }

  /** The rules, with the phase and the tally. */
  public BlasterMode mode() {
    return mode;
  }

  /** Lets 1/60 s pass, in which each bot ticks, and the server does if it is due. */
  public void step() {
    if (steps++ % (Rules.STEP_RATE / Rules.SERVER_RATE) == 0) {
      long start = System.nanoTime();
      server.tick();
      if (phase() == Phase.IN_PROGRESS) {
        tickNanos.add(System.nanoTime() - start);
      }
    }
    for (NetClient client : clients) {
      if (!client.isClosed()) {
        client.tick();
      }
    }
    if (!errors.isEmpty()) {
      throw new IllegalStateException("A hook threw " + errors.get(0), errors.get(0));
    }
    venue.awaitStep();
  }

  /**
   * Steps until the warm-up is over.
   *
   * @throws IllegalStateException if the lobby does not fill
   */
  public void awaitStart() {
    while (phase() == Phase.WAITING || phase() == Phase.WARM_UP) {
      if (phase() == Phase.WAITING && steps > PATIENCE_SECONDS * Rules.STEP_RATE) {
        throw new IllegalStateException(
            "Only "
                + server.players().size()
                + " of "
                + clients.size()
                + " bots got in within "
                + PATIENCE_SECONDS
                + " s");
      }
      step();
    }
  }

  /** Plays the match to its end, lets it settle, and compares every client with the server. */
  public Report play() {
    awaitStart();
    double start = server.world().serverTime();
    long sentBefore = bytesOnTheWire();
    long ticksBefore = server.stats().ticks();
    while (phase() == Phase.IN_PROGRESS) {
      step();
    }
    double seconds = server.world().serverTime() - start;
    double bitsPerSecond = 8 * (bytesOnTheWire() - sentBefore) / seconds;
    double ticksPerSecond = (server.stats().ticks() - ticksBefore) / seconds;
    for (int i = 0; i < SETTLE_SECONDS * Rules.STEP_RATE; i++) {
      step();
    }
    List<NetClient> connected = clients.stream().filter(NetClient::isConnected).toList();
    List<Claims> claims =
        connected.stream()
            .flatMap(client -> client.world().actors(BlasterPlayer.class).stream())
            .map(player -> player.claims)
            .toList();
    return new Report(
        mode.tally.kills(),
        mode.tally.shots(),
        claims.stream().mapToInt(Claims::claimed).sum(),
        claims.stream().mapToInt(Claims::confirmed).sum(),
        clients.size() - connected.size(),
        connected.stream()
            .flatMap(client -> Audit.differences(server.world(), client.world()).stream())
            .toList(),
        bitsPerSecond / 1000 / clients.size(),
        ticksPerSecond,
        tickNanos.stream().sorted().skip(tickNanos.size() * 99L / 100).findFirst().orElse(0L)
            / 1e6);
  }

  private Phase phase() {
    return mode.game().phase();
  }

  private long bytesOnTheWire() {
    NetStats stats = server.stats();
    return stats.bytesSent() + HEADER_BYTES * stats.datagramsSent();
  }

  @Override
  public void close() {
    clients.forEach(NetClient::close);
    server.close();
    mode.cameras.close();
  }
}
