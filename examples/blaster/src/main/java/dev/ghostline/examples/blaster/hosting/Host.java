package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.examples.blaster.bots.Bot;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.examples.blaster.rules.BlasterMode;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.sessions.Lobby;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.Sessions;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A listed server with its lobby and its bots, which are clients over memory. */
public final class Host implements AutoCloseable {
  /** The server, whose owner ticks it. */
  public final NetServer server;

  /** Completes once players can find the game, or fails with the reason. */
  public final CompletableFuture<Session> listed;

  private final Lobby lobby;
  private final List<NetClient> bots = new ArrayList<>();

  /** Takes over a server from {@link BlasterServer#builder}. */
  public Host(NetServer server, Sessions sessions, String name, Rules rules, int botCount) {
    this.server = server;
    BlasterMode.start(server.world(), rules);
    listed = sessions.create(server, BlasterServer.listing(name));
    lobby = Lobby.open(sessions, server, rules.lobbySize(), Level.ARENA.name());
    long seed = new SplittableRandom().nextLong();
    for (int i = 1; i <= botCount; i++) {
      int number = i;
      bots.add(server.connectLocal(client -> Bot.configure(client, number, seed)));
    }
  }

  /** Leaves the lobby without waiting for it to fill. */
  public void startNow() {
    lobby.startNow();
  }

  /** Ticks the server and the bots once. */
  public void tick() {
    server.tick();
    for (NetClient bot : bots) {
      if (!bot.isClosed()) {
        bot.tick();
      }
    }
  }

  /** Ticks until the thread is interrupted or the server closes. */
  public void run() {
    long period = 1_000_000_000L / Rules.SERVER_RATE;
    for (long due = System.nanoTime();
        !server.isClosed() && !Thread.currentThread().isInterrupted(); ) {
      tick();
      due = Math.max(due + period, System.nanoTime() - period);
      LockSupport.parkNanos(due - System.nanoTime());
    }
  }

  @Override
  public void close() {
    server.close();
    bots.forEach(NetClient::close);
  }
}
