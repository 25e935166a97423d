package dev.ghostline.examples.raft.hosting;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.examples.raft.bots.Bot;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.netty.NettyTransport;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A server and its bots on a thread of their own, so that a slow frame stalls nobody else. */
public final class Host implements AutoCloseable {
  private final NetServer server;
  private final List<NetClient> bots = new ArrayList<>();
  private final Thread thread;

  /** Starts serving. The port may be 0, for a free one. */
  public Host(InetSocketAddress address, int botCount, long seed) {
    server = RaftServer.start(NettyTransport.bind(address), seed);
    thread = new Thread(() -> serve(botCount, seed), "raft-server");
    thread.start();
  }

  public int port() {
    return ((InetSocketAddress) server.localAddress()).getPort();
  }

  private void serve(int botCount, long seed) {
    try (server) {
      for (int number = 1; number <= botCount; number++) {
        bots.add(server.connectLocal(new Bot(number, seed)::configure));
      }
      server.run(
          Voyage.SERVER_TICKS_PER_SECOND,
          () -> {
            bots.removeIf(NetClient::isClosed);
            bots.forEach(NetClient::tick);
          });
    } finally {
      bots.forEach(NetClient::close);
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
