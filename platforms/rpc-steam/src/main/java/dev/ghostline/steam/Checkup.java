package dev.ghostline.steam;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The steps of {@link SteamCheck}. Each says that it passed, or throws. One thread. */
final class Checkup {
  static final int CALLS = 50;

  private static final Schema SCHEMA = Schema.of(Echo.class);
  private static final Duration STEP = Duration.ofSeconds(30);
  private static final Duration FOR_A_FRIEND = Duration.ofMinutes(10);
  private static final long FRAME_NS = 10_000_000;

  /** Several packets of the largest size. */
  private static final int BALLAST_BYTES = 4000;

  private final SteamProvider provider;
  private final Sessions sessions;
  private final Consumer<String> out;
  private final List<Runnable> eachFrame = new ArrayList<>();

  Checkup(SteamProvider provider, Runnable runCallbacks, Consumer<String> out) {
    this.provider = provider;
    this.out = out;
    sessions = Sessions.builder(SCHEMA).provider(provider).timeout(STEP).build();
    eachFrame.add(runCallbacks);
    eachFrame.add(sessions::poll);
  }

  void host() {
    try (sessions;
        NetServer server = NetServer.builder(SCHEMA).listen(provider.serverTransport())) {
      AtomicReference<DisconnectReason> left = new AtomicReference<>();
      List<Echo> echoes = new ArrayList<>();
      server.onJoin(
          player -> {
            echoes.add(server.world().spawn(Echo.class, player));
            out.accept(
                "ok: " + player.remoteAddress() + " joined, " + player.connectionStats().path());
          });
      server.onLeave((player, reason) -> left.set(reason));
      eachFrame.add(server::tick);

      String mark = "ü🎲 " + UUID.randomUUID();
      SessionSettings settings = SessionSettings.of("check", 2);
      Session session = await("making a lobby", sessions.create(server, settings));
      await("changing its data", sessions.update(settings.withAttribute("mark", mark)));
      SessionQuery query = SessionQuery.of("check").withAttribute("mark", mark);
      until(
          "finding it by that data",
          STEP,
          () -> !get("a search", sessions.find(query)).sessions().isEmpty());
      out.accept("ok: finding it by that data");

      out.accept(
          "To check the packets, run this under another account, with the argument "
              + session.code());
      until("a guest's visit", FOR_A_FRIEND, () -> left.get() != null);
      if (echoes.get(0).calls != CALLS) {
        throw new IllegalStateException(echoes.get(0).calls + " calls came before " + left.get());
      }
      out.accept("ok: " + CALLS + " calls came in order, and then " + left.get());
    }
  }

  void join(String code) {
    try (sessions;
        NetClient client =
            await(
                "reading the lobby",
                sessions.join(code, NetClient.builder(SCHEMA), provider::serverTransport))) {
      List<Echo> echoes = new ArrayList<>();
      client.world().onSpawn(Echo.class, echoes::add);
      eachFrame.add(client::tick);
      until("connecting", STEP, () -> isOpen(client) && !echoes.isEmpty());
      out.accept("ok: connecting, " + client.connectionStats().path());

      for (int i = 0; i < CALLS; i++) {
        echoes.get(0).serverTake(i, new byte[BALLAST_BYTES]);
      }
      until("calls and state", STEP, () -> isOpen(client) && echoes.get(0).calls == CALLS);
      out.accept(
          "ok: calls and state, at " + client.connectionStats().roundTrip().toMillis() + " ms");
    }
  }

  private static boolean isOpen(NetClient client) {
    if (client.isClosed()) {
      throw new IllegalStateException("Disconnected: " + client.disconnectReason());
    }
    return true;
  }

  private <T> T await(String step, CompletableFuture<T> result) {
    T value = get(step, result);
    out.accept("ok: " + step);
    return value;
  }

  private <T> T get(String step, CompletableFuture<T> result) {
    until(step, STEP, result::isDone);
    return result.join();
  }

  private void until(String step, Duration patience, BooleanSupplier isDone) {
    long startNs = System.nanoTime();
    while (!isDone.getAsBoolean()) {
      if (System.nanoTime() - startNs > patience.toNanos()) {
        throw new IllegalStateException(
            "Gave up on " + step + " after " + patience.toSeconds() + " s");
      }
      eachFrame.forEach(Runnable::run);
      LockSupport.parkNanos(FRAME_NS);
    }
  }
}
