package dev.ghostline.examples.raft.hosting;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.World;
import dev.ghostline.examples.raft.bots.Bot;
import dev.ghostline.examples.raft.rules.Action;
import dev.ghostline.examples.raft.rules.Sailor;
import dev.ghostline.examples.raft.rules.Voyage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A server and a crew of bots in one thread. What a hook throws comes out of {@link #play}. */
public final class BotVoyage implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 30;
  private static final int SETTLING_SECONDS = 7;

  /**
   * How a voyage went.
   *
   * @param counts by name, in the order to print them
   * @param faults each lost connection, and each difference from the server at the end
   */
  public record Report(Map<String, Integer> counts, List<String> faults) {}

  private final Venue venue;
  private final NetServer server;
  private final List<Bot> bots = new ArrayList<>();
  private final List<NetClient> clients = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private long steps;

  /** Starts the server, and has the bots connect. */
  public BotVoyage(Venue venue, int players, long seed) {
    this.venue = venue;
    server = RaftServer.start(venue.serverLine(), seed);
    server.onError(errors::add);
    for (int number = 1; number <= players; number++) {
      Bot bot = new Bot(number, seed);
      NetClient client =
          bot.configure(NetClient.builder(Voyage.SCHEMA))
              .connect(venue.clientLines().get(), server.localAddress());
      client.onError(errors::add);
      bots.add(bot);
      clients.add(client);
    }
  }

  public World world() {
    return server.world();
  }

  /** Each bot's own sailor, on its client, while it has one. */
  public List<Sailor> sailors() {
    return clients.stream()
        .filter(NetClient::isConnected)
        .flatMap(client -> Stream.ofNullable(Sailor.ownedIn(client.world())))
        .toList();
  }

  /** Plays, with a task after each step. Then it lets all come to rest, and audits each client. */
  public Report play(int seconds, Runnable afterStep) {
    runFor(PATIENCE_SECONDS, () -> sailors().size() < clients.size());
    runFor(
        seconds,
        () -> {
          afterStep.run();
          return true;
        });
    bots.forEach(Bot::rest);
    runFor(SETTLING_SECONDS, () -> true);

    Map<String, Integer> counts = new LinkedHashMap<>();
    List<String> faults = new ArrayList<>();
    for (Sailor own : sailors()) {
      for (Action action : Action.values()) {
        counts.merge(
            action.name().toLowerCase(Locale.ROOT), own.orders.accepted(action), Integer::sum);
      }
      counts.merge("refused", own.orders.refusals(), Integer::sum);
      counts.merge("corrections", own.corrections(), Integer::sum);
      faults.addAll(Audit.differences(world(), own));
    }
    counts.put("desyncs", faults.size());
    counts.put("disconnects", clients.size() - sailors().size());
    for (NetClient client : clients) {
      if (!client.isConnected()) {
        faults.add("A bot is not connected: " + client.disconnectReason());
      }
    }
    return new Report(counts, faults);
  }

  private void runFor(int seconds, BooleanSupplier goesOn) {
    double end = world().serverTime() + seconds;
    while (world().serverTime() < end && goesOn.getAsBoolean()) {
      if (steps++ % (Voyage.STEPS_PER_SECOND / Voyage.SERVER_TICKS_PER_SECOND) == 0) {
        server.tick();
      }
      clients.stream().filter(client -> !client.isClosed()).forEach(NetClient::tick);
      if (!errors.isEmpty()) {
        throw new IllegalStateException("A hook threw " + errors.get(0), errors.get(0));
      }
      venue.awaitStep().run();
    }
  }

  @Override
  public void close() {
    clients.forEach(NetClient::close);
    server.close();
  }
}
