package dev.ghostline.examples.fleet;

import dev.ghostline.NetServer;
import dev.ghostline.fleet.Agones;
import dev.ghostline.fleet.TicketGate;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Lobby;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.net.InetSocketAddress;
import java.security.PublicKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hosts one race, and closes when it is over. */
final class RaceServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RaceServer.class);
  private static final String TRACK = "track";

  final NetServer server;
  private final Sessions sessions;
  private final SessionSettings settings;
  private @Nullable Throwable failure;

  /** Agones never takes an allocated server back, so an empty one must end. */
  private boolean isAllocated;

  RaceServer(Sessions sessions, List<PublicKey> ticketKeys, InetSocketAddress bind, int players) {
    this.sessions = sessions;
    settings = SessionSettings.of(Runner.MATCH_TYPE, players).withJoinInProgress(false);
    server =
        NetServer.builder(Runner.schema())
            .preLogin(new TicketGate(sessions, ticketKeys))
            .service(Runner.Referee.class, this::onWin)
            .listen(NettyTransport.bind(bind));
    sessions.deliverOn(server);
    Lobby lobby = Lobby.open(sessions, server, players, TRACK);
    server
        .world()
        .onPlayerLoaded(
            player -> {
              if (!lobby.isWaiting()) {
                player.possess(server.world().spawn(Runner.class));
              }
            });
    server.onLeave((player, reason) -> closeIfDeserted(!lobby.isWaiting()));
  }

  /** Looks later, since a player who connects again leaves just before they join. */
  private void closeIfDeserted(boolean hasBegun) {
    if ((hasBegun || isAllocated) && !server.isClosed()) {
      server.execute(
          () -> {
            if (!server.isClosed() && server.players().isEmpty()) {
              server.close();
            }
          });
    }
  }

  /** Plays under Agones, which knows the public address. */
  void run(Agones agones, String portName) {
    server.onJoin(
        player -> {
          isAllocated = true;
          var unused = agones.allocate();
        });
    run(agones.publicAddress(portName));
  }

  /** Ticks until the race is over, and throws if it could never be listed. */
  void run(CompletableFuture<InetSocketAddress> publicAddress) {
    CompletableFuture<Void> listed = publicAddress.thenComposeAsync(this::list, server);
    var unused = listed.exceptionallyAsync(this::giveUp, server);
    server.run(60);
    if (failure != null) {
      throw new IllegalStateException(failure.getMessage(), failure);
    }
  }

  private @Nullable Void giveUp(Throwable error) {
    boolean wasDrained =
        error.getCause() instanceof SessionException cause
            && cause.kind() == SessionException.Kind.NOT_FOUND;
    failure = wasDrained ? null : error.getCause();
    server.close();
    return null;
  }

  private CompletableFuture<Void> list(InetSocketAddress address) {
    return sessions
        .create(server, settings, address)
        .thenAccept(
            session -> LOG.info("Listed at {}:{}", address.getHostString(), address.getPort()));
  }

  private void onWin(Runner winner) {
    LOG.info("The race is over");
    // The players leave once they have heard; this is for one who does not.
    CompletableFuture.delayedExecutor(5, TimeUnit.SECONDS, server).execute(server::close);
  }

  @Override
  public void close() {
    server.close();
  }
}
