package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.examples.blaster.bots.Bot;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.examples.blaster.rules.BlasterMode;
import dev.ghostline.examples.blaster.rules.Cameras;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.sessions.Lobby;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A listed server with its lobby and its bots, which are clients over memory. For one thread. */
public final class Host implements AutoCloseable {
  private final NetServer server;
  private final Sessions sessions;
  private final SessionSettings listing;
  private final Lobby lobby;
  private final Cameras cameras;
  private final List<NetClient> bots = new ArrayList<>();

  /** Takes over the sessions, and a server from {@link BlasterServer#builder}. */
  public Host(NetServer server, Sessions sessions, String name, Rules rules, int botCount) {
    this.server = server;
    this.sessions = sessions;
    listing = BlasterServer.listing(name);
    cameras = BlasterMode.start(server.world(), rules).cameras;
    cameras.startKillCam(server);
    lobby = Lobby.open(sessions, server, rules.lobbySize(), Level.ARENA.name());
    long seed = new SplittableRandom().nextLong();
    for (int i = 1; i <= botCount; i++) {
      int number = i;
      bots.add(server.connectLocal(client -> Bot.configure(client, number, seed)));
    }
  }

  /** The server. */
  public NetServer server() {
    return server;
  }

  /** The server's UDP port. Any thread. */
  public int port() {
    return ((InetSocketAddress) server.localAddress()).getPort();
  }

  /** What friends join with, or null on a LAN. Any thread. */
  public @Nullable String code() {
    Session session = sessions.hosted();
    return session == null ? null : session.code();
  }

  /** Records the game from its next tick until it is closed. */
  public void record(Path file) {
    cameras.record(server, file);
  }

  /** Lists the game, and returns once players can find it. */
  public Session list() throws InterruptedException {
    Session session = sessions.await(sessions.create(server, listing));
    sessions.deliverOn(server);
    return session;
  }

  /** Leaves the lobby without waiting for it to fill. Any thread. */
  public void startNow() {
    server.execute(lobby::startNow);
  }

  /** Ticks the server and the bots until the thread is interrupted. */
  public void run() {
    server.run(Rules.SERVER_RATE, this::tickBots);
  }

  private void tickBots() {
    bots.removeIf(NetClient::isClosed);
    bots.forEach(NetClient::tick);
  }

  @Override
  public void close() {
    server.close();
    bots.forEach(NetClient::close);
    sessions.close();
    cameras.close();
  }
}
