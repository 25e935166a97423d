package dev.ghostline.bench;

import dev.ghostline.NetClient;
import dev.ghostline.bench.calls.BareChannel;
import dev.ghostline.netty.NettyTransportGroup;
import io.netty.channel.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * The second process of the swarm: its clients, and as many bare sockets that echo. It ends when
 * its input does.
 */
public final class SwarmClients {
  /** What it prints after each tick of all the clients. */
  static final String TICKED = ".";

  private static final long PERIOD = 1_000_000_000 / Motion.HERTZ;
  private static final int INPUT_BYTES = 56;

  private SwarmClients() {}

  /** Takes the server's port and the bare socket's, both on loopback. */
  public static void main(String[] args) {
    SocketAddress server =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
    SocketAddress bare =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1]));
    CompletableFuture<Void> ended = CompletableFuture.runAsync(SwarmClients::awaitEndOfInput);
    try (NettyTransportGroup group = NettyTransportGroup.create();
        BareChannel sockets = new BareChannel()) {
      List<NetClient> clients = new ArrayList<>();
      for (int i = 0; i < SwarmScenario.CLIENTS; i++) {
        Channel socket =
            sockets.open(
                (channel, packet) ->
                    BareChannel.send(
                        channel,
                        channel.alloc().directBuffer(INPUT_BYTES).writeZero(INPUT_BYTES),
                        packet.sender()));
        BareChannel.send(socket, socket.alloc().directBuffer(1).writeZero(1), bare);
      }
      for (int i = 0; i < SwarmScenario.CLIENTS; i++) {
        clients.add(NetClient.builder(SwarmScenario.SCHEMA).connect(group.open(), server));
      }
      Random random = new Random(1);
      for (long next = System.nanoTime(); !ended.isDone(); next = awaitNextTick(next)) {
        for (NetClient client : clients) {
          client.receive();
          if (client.isConnected()
              && client.controller().pawn() instanceof SwarmScenario.Walker walker) {
            walker.steer(random.nextFloat(-1, 1));
          }
          client.send();
        }
        System.out.print(TICKED);
        System.out.flush();
      }
      System.out.println(
          clients.stream()
              .filter(client -> client.world().actors(Body.class).size() == SwarmScenario.SEEN)
              .count());
      clients.forEach(NetClient::close);
    }
  }

  /**
   * Waits for the tick after the one that was due at {@code last}, and returns when that was due.
   */
  private static long awaitNextTick(long last) {
    long due = Math.max(last + PERIOD - System.nanoTime(), 0) + System.nanoTime();
    while (due - System.nanoTime() > 0) {
      LockSupport.parkNanos(due - System.nanoTime());
    }
    return due;
  }

  private static void awaitEndOfInput() {
    try {
      System.in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
