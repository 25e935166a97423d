package dev.ghostline.examples.raft.hosting;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.examples.raft.bots.Bot;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One or two seas and their bots on a thread of their own, so that a slow frame stalls nobody else.
 */
public final class Host implements AutoCloseable {
  private final List<NetServer> seas = new ArrayList<>();
  private final List<NetClient> bots = new ArrayList<>();
  private final Thread thread;

  /**
   * Starts serving.
   *
   * @param lines one for each sea. Two need saves.
   * @param saves null if nothing is to last
   */
  public Host(
      List<Supplier<Transport>> lines,
      @Nullable Path saves,
      int botCount,
      long seed,
      Consumer<String> log) {
    try {
      for (Supplier<Transport> line : lines) {
        open(
            line.get(),
            saves == null ? null : saves.resolve("sea-" + (seas.size() + 1)),
            seed + seas.size());
      }
    } catch (RuntimeException e) {
      seas.forEach(NetServer::close);
      throw e;
    }
    if (seas.size() == 2) {
      Logbook.connect(seas.get(0), seas.get(1), log);
    }
    thread = new Thread(() -> serve(botCount, seed), "raft-server");
    thread.start();
  }

  private void open(Transport line, @Nullable Path saves, long seed) {
    NetServer.Builder builder = NetServer.builder(Voyage.SCHEMA);
    NetServer sea =
        (saves == null ? RaftServer.configure(builder) : RaftServer.configureLasting(builder))
            .listen(line);
    seas.add(sea);
    if (saves != null) {
      Logbook.open(sea.world(), saves);
    }
    Voyage.start(sea, seed);
  }

  /** One for each sea. */
  public List<Integer> ports() {
    return seas.stream().map(sea -> ((InetSocketAddress) sea.localAddress()).getPort()).toList();
  }

  /** Lists the first sea. */
  public CompletableFuture<Session> list(Sessions sessions) {
    NetServer sea = seas.get(0);
    SessionSettings settings = SessionSettings.of("raft", Voyage.MOST_PLAYERS);
    return CompletableFuture.completedFuture(sea)
        .thenComposeAsync(server -> sessions.create(server, settings), sea);
  }

  private void serve(int botCount, long seed) {
    NetServer first = seas.get(0);
    try {
      first.closeOnTermination(Duration.ZERO);
      for (int number = 1; number <= botCount; number++) {
        bots.add(first.connectLocal(new Bot(number, seed)::configure));
      }
      first.run(
          Voyage.SERVER_TICKS_PER_SECOND,
          () -> {
            seas.subList(1, seas.size()).forEach(NetServer::tick);
            bots.removeIf(NetClient::isClosed);
            bots.forEach(NetClient::tick);
          });
    } finally {
      bots.forEach(NetClient::close);
      seas.forEach(NetServer::close);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }
}
