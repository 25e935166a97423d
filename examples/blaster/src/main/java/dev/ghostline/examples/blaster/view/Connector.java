package dev.ghostline.examples.blaster.view;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.Gdx;
import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.hosting.Host;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.testing.FaultyTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The ways into a game. A hosted one runs on a thread of its own, so a slow frame stalls nobody.
 */
final class Connector {
  private final Launch launch;
  private final Sessions sessions;
  private @Nullable Thread hostThread;
  private volatile @Nullable Host host;

  Connector(Launch launch, Sessions sessions) {
    this.launch = launch;
    this.sessions = sessions;
  }

  /** The host's own player comes in over loopback, so that the added ping applies to them too. */
  CompletableFuture<NetClient> host(int bots, NetClient.Builder client) {
    CompletableFuture<Session> listed = new CompletableFuture<>();
    hostThread = new Thread(() -> serve(bots, listed), "blaster-server");
    hostThread.start();
    return listed.thenApplyAsync(
        session -> {
          if (session.code() != null) {
            System.out.println("Friends join with the code " + session.code());
          }
          InetSocketAddress self =
              new InetSocketAddress(InetAddress.getLoopbackAddress(), requireNonNull(host).port());
          return named(client).pin(session.key()).connect(openLine(self), self);
        },
        Gdx.app::postRunnable);
  }

  private void serve(int bots, CompletableFuture<Session> listed) {
    try (Host started = launch.host().apply(bots)) {
      host = started;
      listed.complete(started.list());
      started.run();
    } catch (InterruptedException | RuntimeException error) {
      if (!listed.completeExceptionally(error)) {
        throw new IllegalStateException("The server has failed", error);
      }
    }
  }

  CompletableFuture<NetClient> join(InetSocketAddress address, NetClient.Builder client) {
    return CompletableFuture.completedFuture(address)
        .thenApply(server -> named(client).connect(openLine(server), server));
  }

  CompletableFuture<NetClient> join(Session session, NetClient.Builder client) {
    return sessions.join(session, named(client), () -> openLine(session.address()));
  }

  CompletableFuture<NetClient> join(String code, NetClient.Builder client) {
    return sessions.join(code, named(client), () -> worsen(NettyTransport.open()));
  }

  /** That of the game which is hosted here, or null. */
  @Nullable String code() {
    Host hosted = host;
    return hosted == null ? null : hosted.code();
  }

  CompletableFuture<NetClient> joinAny(NetClient.Builder client) {
    return sessions
        .find(SessionQuery.of(BlasterServer.MATCH_TYPE))
        .thenCompose(
            page ->
                page.sessions().isEmpty()
                    ? CompletableFuture.failedFuture(
                        new IllegalStateException("Nobody is hosting a game"))
                    : join(page.sessions().get(0), client));
  }

  boolean isHosting() {
    return host != null;
  }

  /** Has a hosted game leave its lobby. */
  void startNow() {
    Host hosted = host;
    if (hosted != null) {
      hosted.startNow();
    }
  }

  /** Ends a hosted game, and waits for its port to be free. */
  void close() {
    if (hostThread != null) {
      hostThread.interrupt();
      try {
        hostThread.join();
      } catch (InterruptedException stopped) {
        Thread.currentThread().interrupt();
      }
      hostThread = null;
      host = null;
    }
  }

  private NetClient.Builder named(NetClient.Builder client) {
    return client.login(launch.name());
  }

  /** A game on this machine needs no socket that others can reach. */
  private Transport openLine(InetSocketAddress server) {
    InetAddress address = server.getAddress();
    Transport socket =
        address != null && address.isLoopbackAddress()
            ? NettyTransport.bind(new InetSocketAddress(address, 0))
            : NettyTransport.open();
    return worsen(socket);
  }

  private Transport worsen(Transport socket) {
    return FaultyTransport.wrap(socket, launch.faults(), System.nanoTime());
  }
}
