package dev.ghostline.bench;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.bench.game.Lines;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.netty.NettyTransportGroup;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The server's tick when 100 clients all see 1,000 bodies that all move, beside Kryo writing each
 * for each.
 */
final class CrowdScenario {
  private static final int CLIENTS = 100;
  private static final int BODIES = 1000;
  private static final int WARM_UP_TICKS = 120;
  private static final int MEASURED_TICKS = 60;

  /** The lines lose 1.5%. Much less than the rest means that the server saved time by deferring. */
  private static final double LEAST_DELIVERED = 0.95;

  /** That share is taken of every twentieth body, so that counting leaves the caches alone. */
  private static final int SAMPLE_STRIDE = 20;

  /** What a game would hand to Kryo. */
  public static final class Pose {
    public int id;
    public float x;
    public float y;
    public float z;
    public float qx;
    public float qy;
    public float qz;
    public float qw;
  }

  private final Kryo kryo = new Kryo();
  private final Output output = new Output(64 * BODIES);
  private final List<Pose> poses = Stream.generate(Pose::new).limit(BODIES).toList();

  private CrowdScenario() {
    kryo.register(Pose.class);
  }

  static void run(List<String> arguments) {
    CrowdScenario scenario = new CrowdScenario();
    Report report = new Report("tick", "ours ms", "Kryo ms", "Kryo / ours");
    scenario.withoutSocketAndCipher(report);
    scenario.onInternetLines(report);
    scenario.withSocketAndCipher(report);
    report.print();
  }

  private void withoutSocketAndCipher(Report report) {
    try (SimulatedGame game = Herd.game(NetServer.Builder::plaintext)) {
      for (int i = 0; i < CLIENTS; i++) {
        Herd.delayAcks(
            game,
            game.connect(NetClient.builder(Herd.SCHEMA).plaintext(), game.network().open()),
            1 + i % 3);
      }
      game.runUntil(() -> game.clients().stream().allMatch(NetClient::isConnected));
      Herd herd = new Herd(game.server(), Herd.motions(BODIES, Motion::wander), false);
      game.setStalled(game.server(), true);
      double heapBytes =
          compare(
              report,
              "bare",
              "vs_kryo",
              herd,
              game.clients(),
              game::step,
              copies -> herd.checkCurrent(copies, 0));
      report.figure("heap_bytes_per_update", heapBytes);
    }
  }

  private void onInternetLines(Report report) {
    try (SimulatedGame game = Herd.game(server -> {})) {
      for (int i = 0; i < CLIENTS; i++) {
        SimulatedTransport transport = game.network().open();
        Lines.lay(game.network(), game.transportOf(game.server()), transport, i, Lines.USUAL_LOSS);
        game.connect(NetClient.builder(Herd.SCHEMA), transport);
      }
      game.runUntil(() -> game.clients().stream().allMatch(NetClient::isConnected));
      Herd herd = new Herd(game.server(), Herd.motions(BODIES, Motion::wander), false);
      game.setStalled(game.server(), true);
      IdentityHashMap<Body, Double> updateTimes = new IdentityHashMap<>();
      long[] updates = {0};
      compare(
          report,
          "on internet lines, with cipher",
          "vs_kryo_internet",
          herd,
          game.clients(),
          game::step,
          copies -> {
            herd.checkAsOfTheirTicks(copies);
            for (int i = 0; i < BODIES; i += SAMPLE_STRIDE) {
              Body copy = copies.get(i);
              Double before = updateTimes.put(copy, copy.updateTime());
              updates[0] += before != null && before < copy.updateTime() ? 1 : 0;
            }
          });
      double share = (double) updates[0] / (MEASURED_TICKS - 1) / updateTimes.size();
      report.figure("delivered_percent_internet", 100 * share);
      Measures.check(share >= LEAST_DELIVERED, "only " + share + " of the updates arrived");
    }
  }

  private void withSocketAndCipher(Report report) {
    try (NettyTransportGroup group = NettyTransportGroup.create();
        NetServer server =
            NetServer.builder(Herd.SCHEMA)
                .listen(
                    NettyTransport.bind(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0)))) {
      List<NetClient> clients =
          Stream.generate(
                  () -> NetClient.builder(Herd.SCHEMA).connect(group.open(), server.localAddress()))
              .limit(CLIENTS)
              .toList();
      while (!clients.stream().allMatch(client -> client.isConnected() || client.isClosed())) {
        server.tick();
        clients.forEach(NetClient::tick);
      }
      Herd herd = new Herd(server, Herd.motions(BODIES, Motion::wander), false);
      compare(
          report,
          "with UDP and cipher",
          "vs_kryo_with_io",
          herd,
          clients,
          () -> clients.forEach(NetClient::tick),
          herd::checkAsOfTheirTicks);
      clients.forEach(NetClient::close);
    }
  }

  /** Returns the bytes that the server allocated for each update. */
  private double compare(
      Report report,
      String row,
      String key,
      Herd herd,
      List<NetClient> clients,
      Runnable tickClients,
      Consumer<List<Body>> check) {
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
      herd.tick();
      tickClients.run();
      tickKryo(herd);
    }
    List<List<Body>> copies =
        clients.stream().map(client -> client.world().actors(Body.class)).toList();
    Measures.check(
        copies.stream().filter(each -> each.size() == BODIES).count() == CLIENTS,
        "some bodies never arrived");
    List<Long> ours = new ArrayList<>();
    List<Long> theirs = new ArrayList<>();
    long allocatedBefore = herd.allocatedBytes();
    for (int tick = 0; tick < MEASURED_TICKS; tick++) {
      ours.add(herd.tick());
      tickClients.run();
      copies.forEach(check);
      theirs.add(tickKryo(herd));
    }
    double ratio = Measures.median(theirs) / Measures.median(ours);
    report.row(row, Measures.median(ours) / 1e6, Measures.median(theirs) / 1e6, ratio);
    report.figure(key, ratio);
    return (double) (herd.allocatedBytes() - allocatedBefore) / MEASURED_TICKS / CLIENTS / BODIES;
  }

  private long tickKryo(Herd herd) {
    for (Body body : herd.bodies()) {
      Pose pose = poses.get(body.index);
      pose.id = body.index;
      pose.x = body.x;
      pose.y = body.y;
      pose.z = body.z;
      pose.qx = body.qx;
      pose.qy = body.qy;
      pose.qz = body.qz;
      pose.qw = body.qw;
    }
    long start = System.nanoTime();
    for (int client = 0; client < CLIENTS; client++) {
      output.reset();
      for (int i = 0; i < BODIES; i++) {
        kryo.writeObject(output, poses.get(i));
      }
    }
    long took = System.nanoTime() - start;
    Measures.check(output.position() > BODIES * Motion.POSE * Float.BYTES, "Kryo wrote too little");
    return took;
  }
}
