package dev.ghostline.bench.game;

import static java.util.Objects.requireNonNull;

import com.sun.management.ThreadMXBean;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A server at 30 Hz with 100 players at 60 Hz and 900 walkers, encrypted, on the simulator. Its
 * methods take and return the JDK's types alone, so that another class loader can call them.
 */
public final class Match {
  public static final int SERVER_HERTZ = 30;
  static final int CLIENT_HERTZ = 60;
  static final int FIGURES = 1000;

  private static final Schema SCHEMA =
      Schema.of(Soldier.class, Soldier.Legs.class, Walker.class, NetTransform.class, Rewind.class);
  private static final long FRAME_NS = 1_000_000_000L / CLIENT_HERTZ;
  private static final int FRAMES_PER_TICK = CLIENT_HERTZ / SERVER_HERTZ;
  private static final int IP_AND_UDP_BYTES = 28;

  /**
   * Each client is judged once in this many ticks, and one in this many has its updates counted, so
   * that neither empties the caches.
   */
  private static final int TICKS_PER_JUDGEMENT = 10;

  /**
   * At ten shots a second, those of 0.6 s: the longest line, and inputs that wait or are resent.
   */
  private static final int MOST_SHOTS_UNDER_WAY = 6;

  /**
   * The classes that the server spawns, and the schemas that the clients take in turn. The first is
   * the server's.
   */
  record Cast(
      Class<? extends Walker> walker, Class<? extends Soldier> soldier, List<Schema> schemas) {}

  private record Seat(
      NetClient client, SimulatedTransport transport, Soldier pawn, int pawnIndex, Copies copies) {
    @Nullable Soldier ownCopy() {
      return (Soldier) copies.get(pawnIndex);
    }
  }

  private final SimulatedNetwork network = new SimulatedNetwork(1);
  private final SimulatedTransport serverTransport = network.bind(7777);
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final List<Seat> seats = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private final Referee referee = new Referee();
  private final Field field;
  private @Nullable NetServer server;
  private boolean judges;
  private boolean samplesLateness;
  private int frame;
  private long sampledUpdates;
  private long serverNs;
  private long clientsNs;
  private long serverGarbageBytes;

  /** Sets up a square with sides of so many metres, and plays until everyone is in. */
  public Match(float side, Consumer<NetServer.Builder> settings) {
    this(side, settings, new Cast(Walker.class, Soldier.class, List.of(SCHEMA)));
  }

  Match(float side, Consumer<NetServer.Builder> settings, Cast cast) {
    field = new Field(side);
    NetServer.Builder builder = NetServer.builder(cast.schemas.get(0)).service(Field.class, field);
    settings.accept(builder);
    NetServer host = builder.listen(serverTransport);
    server = host;
    host.onError(errors::add);
    World world = host.world();
    Map<Long, Integer> indexById = new HashMap<>();
    SplittableRandom random = new SplittableRandom(1);
    Rewind rewind = world.spawnLocal(Rewind.class);
    for (int i = 0; i < FIGURES - Lines.COUNT; i++) {
      Walker walker = world.spawn(cast.walker);
      walker.start(random.split());
      referee.figures.add(walker);
    }
    for (int i = 0; i < Lines.COUNT; i++) {
      Soldier pawn = world.spawn(cast.soldier);
      pawn.enter(rewind, field.anywhere(random), field.anywhere(random));
      referee.figures.add(pawn);
      SimulatedTransport transport = network.open();
      Lines.lay(network, serverTransport, transport, i, Lines.USUAL_LOSS);
      NetClient client =
          NetClient.builder(cast.schemas.get(i % cast.schemas.size()))
              .service(Field.class, field)
              .connect(transport, host.localAddress());
      client.onError(errors::add);
      seats.add(
          new Seat(
              client,
              transport,
              pawn,
              referee.figures.size() - 1,
              new Copies(client.world(), indexById)));
    }
    referee.figures.forEach(figure -> indexById.put(figure.netId(), indexById.size()));
    host.onJoin(
        player ->
            seats.stream()
                .filter(seat -> seat.transport.localAddress().equals(player.remoteAddress()))
                .forEach(seat -> player.possess(seat.pawn)));
    while (seats.stream().anyMatch(seat -> seat.ownCopy() == null)) {
      Referee.check(frame < 10 * CLIENT_HERTZ, "the players did not get in within 10 s");
      tick();
    }
    seats.forEach(seat -> requireNonNull(seat.ownCopy()).legs.hands = new Hands(random.split()));
  }

  /**
   * Plays one tick of the server and two frames of every client. Returns the nanoseconds of that
   * tick, and those of one client for one frame.
   */
  public double[] tick() {
    NetServer host = requireNonNull(server);
    long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
    long startNs = System.nanoTime();
    host.tick();
    serverNs = System.nanoTime() - startNs;
    serverGarbageBytes += threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
    referee.record(host.world().serverTime());
    clientsNs = 0;
    for (int i = 0; i < FRAMES_PER_TICK; i++) {
      playFrame(i);
    }
    int turn = frame / FRAMES_PER_TICK % TICKS_PER_JUDGEMENT;
    for (int i = turn; judges && i < seats.size(); i += TICKS_PER_JUDGEMENT) {
      judge(seats.get(i));
    }
    if (!errors.isEmpty()) {
      throw new IllegalStateException("The run is invalid: a hook threw", errors.get(0));
    }
    return new double[] {(double) serverNs, (double) clientsNs / FRAMES_PER_TICK / seats.size()};
  }

  private void playFrame(int framesSinceTick) {
    frame++;
    long startNs = System.nanoTime();
    for (int i = 0; i < seats.size(); i++) {
      seats.get(i).client.tick();
    }
    clientsNs += System.nanoTime() - startNs;
    for (int i = TICKS_PER_JUDGEMENT / 2; i < seats.size(); i += TICKS_PER_JUDGEMENT) {
      sampledUpdates += seats.get(i).copies.noteNews(frame);
    }
    for (int i = 0; samplesLateness && i < seats.size(); i++) {
      seats.get(i).copies.noteNews(frame);
      long framesOnTheWay = (Lines.oneWayNs(i) + FRAME_NS - 1) / FRAME_NS;
      int newestTickAge = (int) (framesOnTheWay - framesSinceTick + 1) / FRAMES_PER_TICK;
      referee.sampleLateness(seats.get(i).copies, frame, newestTickAge);
    }
    network.advanceNanos(FRAME_NS);
  }

  private void judge(Seat seat) {
    Referee.check(seat.client.isConnected(), "a player was dropped");
    referee.judge(seat.copies, seat.pawn);
    int underWay = requireNonNull(seat.ownCopy()).shots - seat.pawn.shots;
    Referee.check(underWay >= 0 && underWay <= MOST_SHOTS_UNDER_WAY, "shots were lost or doubled");
  }

  /** The server, for a scenario of today's build to attach something to. */
  public NetServer server() {
    return requireNonNull(server);
  }

  /** From now on, the run fails if a client has a wrong value. */
  public void startJudging() {
    judges = true;
  }

  /** From now on, each line loses this share, and every frame is sampled for late copies. */
  public void startSamplingLateness(double loss) {
    for (int i = 0; i < seats.size(); i++) {
      Lines.lay(network, serverTransport, seats.get(i).transport, i, loss);
    }
    samplesLateness = true;
  }

  /** What has been counted so far, over all clients. The bytes include IP and UDP headers. */
  public Map<String, Long> totals() {
    return Map.of(
        "bytesDown",
        wireBytes(serverTransport),
        "bytesUp",
        seats.stream().mapToLong(seat -> wireBytes(seat.transport)).sum(),
        "serverGarbageBytes",
        serverGarbageBytes,
        "updates",
        sampledUpdates * TICKS_PER_JUDGEMENT,
        "corrections",
        ownCopies(copy -> copy.legs.corrections()).sum(),
        "flashes",
        ownCopies(copy -> copy.flashes).sum(),
        "checked",
        referee.checked,
        "seen",
        referee.seen,
        "movingSamples",
        referee.movingSamples,
        "lateSamples",
        referee.lateSamples);
  }

  private LongStream ownCopies(ToLongFunction<Soldier> count) {
    return seats.stream().map(seat -> requireNonNull(seat.ownCopy())).mapToLong(count);
  }

  private static long wireBytes(SimulatedTransport transport) {
    return transport.bytesSent() + IP_AND_UDP_BYTES * transport.datagramsSent();
  }

  /** Lets go of the clients without telling the server, so that their heap can be told apart. */
  public void dropClients() {
    seats.forEach(seat -> seat.transport.crash());
    seats.clear();
  }

  /** Lets go of the server. */
  public void dropServer() {
    serverTransport.crash();
    requireNonNull(server).close();
    referee.figures.clear();
    server = null;
  }
}
