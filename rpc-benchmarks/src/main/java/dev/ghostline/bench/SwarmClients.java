package dev.ghostline.bench;

import dev.ghostline.NetClient;
import dev.ghostline.bench.calls.BareChannel;
import dev.ghostline.netty.NettyTransportGroup;
import io.netty.channel.Channel;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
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
import java.util.stream.Stream;

/**
 * The second process of the swarm: each server's clients, and as many bare sockets that echo. It
 * prints a server's index as a byte after each tick of its clients. A byte of input starts the
 * second server's. When its input ends, it prints the copies of actors that the clients saw, for
 * the servers to check.
 */
public final class SwarmClients {
  static final byte END_OF_TICKS = -1;

  private static final long PERIOD = 1_000_000_000 / Motion.HERTZ;
  private static final int INPUT_BYTES = 56;

  /** Short enough that the resting server does not count as stalled, which takes a second. */
  private static final int TICKS_PER_TURN = 7;

  private final List<NetClient> clients = new ArrayList<>();
  private final Random random = new Random(1);
  private final ByteArrayOutputStream seenBytes = new ByteArrayOutputStream();
  private final DataOutputStream seen = new DataOutputStream(seenBytes);
  private int copiesSeen;
  private int ticks;

  private SwarmClients(NettyTransportGroup group, SocketAddress server) {
    for (int i = 0; i < SwarmScenario.CLIENTS; i++) {
      clients.add(NetClient.builder(SwarmScenario.SCHEMA).connect(group.open(), server));
    }
  }

  /** Takes the bare socket's port and then each server's, all on loopback. */
  public static void main(String[] args) throws IOException {
    List<InetSocketAddress> addresses =
        Stream.of(args)
            .map(
                port ->
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(port)))
            .toList();
    SocketAddress bare = addresses.get(0);
    CompletableFuture<Void> secondStarts = CompletableFuture.runAsync(SwarmClients::awaitInput);
    CompletableFuture<Void> ended = secondStarts.thenRunAsync(SwarmClients::awaitInput);
    try (NettyTransportGroup group = NettyTransportGroup.create();
        BareChannel sockets = new BareChannel()) {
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
      List<SwarmClients> swarms =
          new ArrayList<>(List.of(new SwarmClients(group, addresses.get(1))));
      int round = 0;
      for (long next = System.nanoTime(); !ended.isDone(); next = awaitNextTick(next)) {
        if (secondStarts.isDone() && swarms.size() == 1) {
          swarms.add(new SwarmClients(group, addresses.get(2)));
        }
        int turn = round++ / TICKS_PER_TURN % swarms.size();
        swarms.get(turn).tick();
        System.out.write(turn);
        System.out.flush();
      }
      DataOutputStream out = new DataOutputStream(System.out);
      out.writeByte(END_OF_TICKS);
      for (SwarmClients swarm : swarms) {
        swarm.printCopies(out);
      }
      out.flush();
      swarms.forEach(swarm -> swarm.clients.forEach(NetClient::close));
    }
  }

  /** Notes all that a fiftieth of the clients see, so that checking hardly slows the ticks. */
  private void tick() throws IOException {
    ticks++;
    for (int i = 0; i < clients.size(); i++) {
      NetClient client = clients.get(i);
      client.receive();
      if (client.isConnected()
          && client.controller().pawn() instanceof SwarmScenario.Walker walker) {
        walker.steer(random.nextFloat(-1, 1));
        if ((i + ticks) % SwarmScenario.SEEN == 0) {
          note(client.world().actors(Body.class));
        }
      }
      client.send();
    }
  }

  private void note(List<Body> copies) throws IOException {
    for (Body copy : copies) {
      seen.writeInt(ticks);
      seen.writeDouble(copy.updateTime());
      seen.writeInt(copy.index);
      for (float value : new float[] {copy.x, copy.y, copy.z, copy.qx, copy.qy, copy.qz, copy.qw}) {
        seen.writeFloat(value);
      }
      copiesSeen++;
    }
  }

  private void printCopies(DataOutputStream out) throws IOException {
    int complete = 0;
    for (NetClient client : clients) {
      List<Body> copies = client.world().actors(Body.class);
      complete += copies.size() == SwarmScenario.SEEN ? 1 : 0;
      note(copies);
    }
    out.writeInt(complete);
    out.writeInt(copiesSeen);
    seenBytes.writeTo(out);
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

  private static void awaitInput() {
    try {
      System.in.readNBytes(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
