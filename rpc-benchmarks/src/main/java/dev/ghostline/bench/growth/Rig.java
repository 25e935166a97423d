package dev.ghostline.bench.growth;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A simulated server and client, with a count of the processor time that each end takes. */
final class Rig {
  static final Duration CALL_TIMEOUT = Limits.DEFAULT.callTimeout();

  private static final Duration TICK = Duration.ofSeconds(1).dividedBy(60);
  private static final int MOST_TICKS = 10_000;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Schema SCHEMA =
      Schema.of(Token.class, Pointer.class, Badge.class, Medal.class, Ledger.class, Oracle.class);
  private static final Limits LIMITS =
      Limits.builder()
          .bytesPerSecond(1L << 40)
          .callsPerTick(Integer.MAX_VALUE)
          .players(Integer.MAX_VALUE)
          .keyAgreementsPerSecond(Integer.MAX_VALUE)
          .build();

  /** What has happened to the actors of one end. A wait on these costs nothing, whatever n is. */
  static final class Tally {
    int tokens;
    int badges;
    int ownerChanges;
    int calls;
    int pointerChanges;

    static Tally of(World world) {
      return world.subsystem(Tally.class, unused -> new Tally());
    }
  }

  private final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(0), SCHEMA, builder -> builder.plaintext().limits(LIMITS));
  private final Map<End, Long> spentNs = new EnumMap<>(End.class);
  final List<NetClient> clients = new ArrayList<>();
  final NetServer server = game.server();
  final NetClient client = game.awaitJoin(connect());
  final PlayerController player = game.playerOf(client);
  final Tally onClient = Tally.of(client.world());

  NetClient connect() {
    NetClient added =
        game.connect(NetClient.builder(SCHEMA).plaintext().limits(LIMITS), game.network().open());
    clients.add(added);
    return added;
  }

  NetEndpoint endpoint(End end) {
    return end == End.SERVER ? server : client;
  }

  World world(End end) {
    return endpoint(end).world();
  }

  /** Runs the work, and returns what each end spent within {@link #as} and {@link #step}. */
  Map<End, Long> time(Runnable work) {
    spentNs.clear();
    work.run();
    return Map.copyOf(spentNs);
  }

  /** Runs the game's code on one end's clock. */
  void as(End end, Runnable action) {
    long startNs = THREADS.getCurrentThreadCpuTime();
    action.run();
    spentNs.merge(end, THREADS.getCurrentThreadCpuTime() - startNs, Long::sum);
  }

  void step() {
    step(TICK);
  }

  void step(Duration length) {
    as(End.SERVER, server::tick);
    as(End.CLIENT, () -> clients.forEach(NetClient::tick));
    game.network().advance(length);
  }

  /** Steps until a condition holds, and once more for the acknowledgements. */
  void await(BooleanSupplier condition) {
    for (int tick = 0; !condition.getAsBoolean(); tick++) {
      if (tick == MOST_TICKS) {
        game.step();
        throw new IllegalStateException("The run is invalid: its result never came");
      }
      step();
    }
    step();
  }

  /** The usual trial: one end acts, and both tick until the effect has come. */
  Trial trial(End end, Runnable action, BooleanSupplier isDone, BooleanSupplier isRight) {
    return new Trial(
        () -> {
          as(end, action);
          await(isDone);
        },
        isRight);
  }

  /** Spawns on the server, and does not wait for the client. */
  <T extends Token> List<T> spawn(Class<T> type, int n, @Nullable Actor owner, Consumer<T> init) {
    return Stream.generate(() -> server.world().spawn(type, owner, init)).limit(n).toList();
  }

  /** Spawns on the server, and waits until the client has them. */
  <T extends Token> List<T> share(Class<T> type, int n, @Nullable Actor owner, Consumer<T> init) {
    int expected = onClient.tokens + n;
    List<T> actors = spawn(type, n, owner, init);
    await(() -> onClient.tokens == expected);
    return actors;
  }

  List<Token> shareTokens(int n, @Nullable Actor owner) {
    return share(Token.class, n, owner, token -> {});
  }

  <T extends Token> T shareOne(Class<T> type) {
    return share(type, 1, player, actor -> {}).get(0);
  }

  /** One end's version of an actor of the server. */
  <T extends Actor> T at(End end, T actor) {
    return end == End.SERVER ? actor : requireNonNull(game.copyOf(actor, client));
  }

  /** Fails if a hook has thrown. */
  void close() {
    game.step();
    game.close();
  }
}
