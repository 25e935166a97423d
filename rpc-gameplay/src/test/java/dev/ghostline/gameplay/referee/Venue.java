package dev.ghostline.gameplay.referee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** A seed's server and clients, their rates and lines, and the mishaps that befall them. */
final class Venue {
  static final long SECOND_NS = 1_000_000_000;

  /** How long after a join or a mishap everything must be as if it had not been. */
  private static final long RECOVERY_NS = 3 * SECOND_NS;

  private enum Mishap {
    BURST_LOSS,
    OUTAGE,
    CONGESTION,
    NEW_ROUTE,
    CLIENT_STALLS,
    SERVER_STALLS,
    SERVER_SLEEPS
  }

  /** One client. */
  static final class Seat {
    NetClient client;
    PlayerController player;
    Runnable afterFrame;
    private SimulatedTransport transport;
    private long frameNs;
    private long nextFrameNs;
  }

  final SplittableRandom random;
  final NetServer server;
  final int tickHertz;
  final double tickSeconds;
  final List<Seat> seats = new ArrayList<>();
  Runnable onMishap = () -> {};

  private final Schema schema;
  private final SimulatedNetwork network;
  private final SimulatedTransport serverTransport;
  private final boolean lossy;
  private final long mishapsUntilNs;
  private final List<Mishap> mishaps = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();
  private LinkFaults line;
  private long nextTickNs;
  private long calmFromNs = RECOVERY_NS;
  private long mishapAtNs;
  private long mendAtNs = Long.MAX_VALUE;

  Venue(
      long seed,
      SplittableRandom random,
      Schema schema,
      int tickHertz,
      long mishapsUntilNs,
      Consumer<NetServer.Builder> settings) {
    this.random = random;
    this.schema = schema;
    this.tickHertz = tickHertz;
    this.mishapsUntilNs = mishapsUntilNs;
    tickSeconds = 1.0 / tickHertz;
    network = new SimulatedNetwork(seed, 0);
    lossy = random.nextInt(3) == 0;
    line = drawLine();
    network.setFaults(line);
    serverTransport = network.bind(7777);
    NetServer.Builder builder = NetServer.builder(schema).plaintext();
    settings.accept(builder);
    server = builder.listen(serverTransport);
    server.onError(errors::add);
    server.onJoin(
        player ->
            seats.stream()
                .filter(seat -> seat.transport.localAddress().equals(player.remoteAddress()))
                .forEach(seat -> seat.player = player));
    mishapAtNs = random.nextLong(2 * mishapsUntilNs);
  }

  static int pick(SplittableRandom random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private LinkFaults drawLine() {
    LinkFaults steady = LinkFaults.NONE.withDelay(Duration.ofMillis(random.nextInt(2, 150)));
    return lossy
        ? steady.withLoss(random.nextDouble(0.1)).withJitter(Duration.ofMillis(random.nextInt(30)))
        : steady;
  }

  Seat connect() {
    Seat seat = new Seat();
    seat.transport = network.open();
    seat.transport.setClockRate(random.nextInt(3) == 0 ? random.nextDouble(0.99, 1.01) : 1);
    seat.client =
        NetClient.builder(schema).plaintext().connect(seat.transport, server.localAddress());
    seat.client.onError(errors::add);
    seat.frameNs = SECOND_NS / pick(random, 30, 60, 60, 144);
    seat.nextFrameNs = random.nextLong(seat.frameNs);
    seats.add(seat);
    return seat;
  }

  /** Whether nothing has disturbed the updates or the clocks for a while. */
  boolean isCalm() {
    return !lossy && network.nanoTime() >= calmFromNs;
  }

  long nowNs() {
    return network.nanoTime();
  }

  /** {@code act} comes in each of the server's ticks, before its actors. */
  void playUntil(long endNs, Runnable act) {
    while (network.nanoTime() < endNs) {
      long next = seats.stream().mapToLong(seat -> seat.nextFrameNs).reduce(nextTickNs, Math::min);
      network.advanceNanos(next - network.nanoTime());
      disturb(next);
      if (next == nextTickNs) {
        nextTickNs += SECOND_NS / tickHertz;
        server.receive();
        act.run();
        server.tickActors((float) tickSeconds);
        server.send();
      }
      for (Seat seat : seats) {
        if (next == seat.nextFrameNs) {
          seat.nextFrameNs += seat.frameNs;
          seat.client.tick();
          seat.afterFrame.run();
        }
      }
      if (!errors.isEmpty()) {
        throw new AssertionError(errors.get(0) + ", " + this, errors.get(0));
      }
    }
  }

  void close() {
    for (Seat seat : seats) {
      assertThat(seat.client.isConnected()).as("%s", this).isTrue();
      seat.client.close();
    }
    server.close();
  }

  private void disturb(long nowNs) {
    if (nowNs >= mendAtNs) {
      mendAtNs = Long.MAX_VALUE;
      network.setFaults(line);
      serverTransport.setClockRate(1);
      mishapAtNs = nowNs + random.nextLong(mishapsUntilNs);
    }
    if (nowNs < mishapAtNs || nowNs < SECOND_NS || nowNs > mishapsUntilNs) {
      return;
    }
    long lengthNs = random.nextLong(SECOND_NS / 20, 2 * SECOND_NS);
    mishapAtNs = Long.MAX_VALUE;
    mendAtNs = nowNs + lengthNs;
    calmFromNs = mendAtNs + RECOVERY_NS;
    List<Mishap> kinds = List.of(Mishap.values());
    Mishap mishap = kinds.get(random.nextInt(kinds.size()));
    mishaps.add(mishap);
    onMishap.run();
    switch (mishap) {
      case BURST_LOSS -> network.setFaults(line.withLoss(0.5));
      case OUTAGE -> network.setFaults(line.withLoss(1));
      case CONGESTION ->
          network.setFaults(line.withBandwidth(16_000).withQueue(Duration.ofMillis(300)));
      case NEW_ROUTE -> {
        line = drawLine();
        network.setFaults(line);
      }
      case CLIENT_STALLS -> seats.get(0).nextFrameNs += lengthNs;
      case SERVER_STALLS -> nextTickNs += lengthNs;
      case SERVER_SLEEPS -> {
        nextTickNs += lengthNs;
        serverTransport.setClockRate(Double.MIN_NORMAL);
      }
    }
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.3f s into a game at %d Hz, after %s (calm from %.2f), on %s",
        (double) network.nanoTime() / SECOND_NS,
        tickHertz,
        mishaps,
        (double) calmFromNs / SECOND_NS,
        lossy ? "a lossy line" : "a steady line");
  }
}
