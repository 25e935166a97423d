package dev.ghostline.bench;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetServer;
import dev.ghostline.bench.SwarmScenario.Walker;
import dev.ghostline.net.Limits;
import dev.ghostline.netty.NettyTransport;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** One of the swarm's servers, with a record of where its walkers were in each tick. */
final class SwarmServer implements AutoCloseable {
  /** A copy may be this many of the clients' ticks old, since the processes run side by side. */
  private static final int FRESH_TICKS = 3;

  /** The walkers' poses, in the tick that followed this many ticks of the clients. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Frame(int clientTicks, float[] poses) {}

  final NetServer server;

  /** The transport's threads. */
  final long[] threads;

  private final List<Walker> walkers = new ArrayList<>();
  private final TreeMap<Double, Frame> framesByTime = new TreeMap<>();
  private int clientTicks;
  private int disconnects;

  SwarmServer(boolean offloads) {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    NettyTransport transport =
        NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    int clients = SwarmScenario.CLIENTS;
    NetServer.Builder builder =
        NetServer.builder(SwarmScenario.SCHEMA)
            .limits(Limits.builder().players(clients).keyAgreementsPerSecond(clients).build());
    if (offloads) {
      builder.offloadSending();
      // Starts the sending thread, so that it is counted.
      transport.offload(() -> {});
    }
    threads =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> !before.contains(thread))
            .mapToLong(SwarmScenario::idOf)
            .toArray();
    NetServer listening = builder.listen(transport);
    server = listening;
    listening.onLeave((player, reason) -> disconnects++);
    listening.onJoin(
        player -> {
          int room = walkers.size() / SwarmScenario.SEEN;
          player.joinGroup(room);
          Walker spawned =
              listening
                  .world()
                  .spawn(
                      Walker.class,
                      player,
                      walker -> {
                        walker.index = walkers.size();
                        walker.setGroup(room);
                      });
          walkers.add(spawned);
          player.possess(spawned);
        });
  }

  String port() {
    return Integer.toString(((InetSocketAddress) server.localAddress()).getPort());
  }

  int joined() {
    return walkers.size();
  }

  int disconnects() {
    return disconnects;
  }

  void onClientsTicked() {
    clientTicks++;
  }

  /** Notes the tick that has just ended. */
  void recordFrame() {
    float[] poses = new float[walkers.size() * Motion.POSE];
    for (Walker walker : walkers) {
      float[] pose = {walker.x, walker.y, walker.z, walker.qx, walker.qy, walker.qz, walker.qw};
      System.arraycopy(pose, 0, poses, walker.index * Motion.POSE, Motion.POSE);
    }
    framesByTime.put(server.world().serverTime(), new Frame(clientTicks, poses));
  }

  /**
   * Reads what {@link SwarmClients} saw, and fails unless each copy was as its walker in the tick
   * that it names, and nearly all were fresh. Returns how many it checked.
   */
  int checkCopies(DataInputStream in) throws IOException {
    int complete = in.readInt();
    Measures.check(
        complete == SwarmScenario.CLIENTS, "only " + complete + " clients saw all their actors");
    int copies = in.readInt();
    int stale = 0;
    for (int i = 0; i < copies; i++) {
      int seenInTick = in.readInt();
      Frame frame = requireNonNull(framesByTime.floorEntry(in.readDouble())).getValue();
      int at = in.readInt() * Motion.POSE;
      for (int field = 0; field < Motion.POSE; field++) {
        Measures.check(
            Math.abs(in.readFloat() - frame.poses()[at + field]) <= Body.PRECISION,
            "an update was wrong");
      }
      stale += seenInTick - frame.clientTicks() > FRESH_TICKS ? 1 : 0;
    }
    Measures.check(stale <= copies / 100, stale + " of " + copies + " copies were stale");
    return copies;
  }

  @Override
  public void close() {
    server.close();
  }
}
