package dev.ghostline.bench.calls;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.Limits;
import dev.ghostline.net.NetStats;
import dev.ghostline.netty.NettyTransport;
import org.jspecify.annotations.Nullable;

/**
 * A server that ticks freely on a thread of its own, and a client for the calling thread to tick.
 */
public final class GhostlinePair implements AutoCloseable {
  /** The one actor. */
  @NetClass
  public abstract static class Gun extends Actor {
    @Nullable CallStream stream;
    int pongs;

    /** For the generated subclass. */
    protected Gun() {}

    @Server(reliable = true)
    abstract void fire(int number, float x, float y, float z);

    @Server(reliable = true)
    abstract void ping();

    @Client(reliable = true)
    abstract void pong();

    boolean fire_Validate(int number, float x, float y, float z) {
      return number >= 0;
    }

    void fire_Implementation(int number, float x, float y, float z) {
      requireNonNull(stream).onCall(number, x, y, z);
    }

    void ping_Implementation() {
      pong();
    }

    void pong_Implementation() {
      pongs++;
    }
  }

  private static final Schema SCHEMA = Schema.of(Gun.class);
  private static final Limits UNCAPPED = Limits.builder().bytesPerSecond(10_000_000_000L).build();

  final NetClient client;
  final Gun gun;
  private final NetServer server;
  private final Thread serverThread;

  /** Connects the two, with the cap on bytes a second lifted. */
  public GhostlinePair(@Nullable CallStream stream) {
    NetServer listening =
        NetServer.builder(SCHEMA).limits(UNCAPPED).listen(NettyTransport.bind(CallStream.ANY_PORT));
    server = listening;
    server.onJoin(
        player -> listening.world().spawn(Gun.class, player, spawned -> spawned.stream = stream));
    Runnable idle = stream == null ? CallStream::letOthersRun : stream::idleInBackground;
    serverThread =
        new Thread(
            () -> {
              while (!listening.isClosed()) {
                listening.tick();
                idle.run();
              }
            },
            "server");
    client =
        NetClient.builder(SCHEMA)
            .limits(UNCAPPED)
            .connect(NettyTransport.open(), server.localAddress());
    serverThread.start();
    while (client.world().actors(Gun.class).isEmpty()) {
      idle();
    }
    gun = client.world().actors(Gun.class).get(0);
  }

  void idle() {
    if (client.isClosed()) {
      throw new IllegalStateException("The client was disconnected: " + client.disconnectReason());
    }
    client.tick();
    CallStream.letOthersRun();
  }

  /** Makes a call, flushes it, and waits for the answer. */
  public void pingPong() {
    int before = gun.pongs;
    gun.ping();
    client.send();
    while (gun.pongs == before && !client.isClosed()) {
      CallStream.letOthersRun();
      // A whole tick, since pacing may have held the call back.
      client.tick();
    }
  }

  /** The bytes of both directions, with their IP and UDP headers. */
  long wireBytes() {
    NetStats stats = client.stats();
    return stats.bytesSent()
        + stats.bytesReceived()
        + 28 * (stats.datagramsSent() + stats.datagramsReceived());
  }

  @Override
  public void close() {
    client.close();
    server.execute(server::close);
    try {
      serverThread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
