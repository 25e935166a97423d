package dev.ghostline.simulation.stress;

import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

/** One client's way to the server, the trouble that it has, and how long that may delay it. */
final class Line {
  private static final long MILLISECOND = Stress.SECOND / 1000;
  private static final long QUEUE_NS = 300 * MILLISECOND;

  private final Stress stress;
  private final SimulatedTransport client;
  private final Dice dice;
  private LinkFaults usual;
  private long longestDelayNs;
  private long outagesNs;
  private boolean lossy;
  private int outages;

  Line(Stress stress, SimulatedTransport client) {
    this.stress = stress;
    this.client = client;
    dice = stress.dice;
    usual = LinkFaults.NONE;
    changeRoute();
  }

  void disturb() {
    switch (dice.below(6)) {
      case 0 -> changeRoute();
      case 1 -> {
        lossy = true;
        client.rebind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      }
      case 2 -> {
        lossy = true;
        usual = usual.withBandwidth(dice.between(56_000, 2_000_000));
        usual = usual.withQueue(Duration.ofNanos(QUEUE_NS));
      }
      case 3 -> {
        lossy = true;
        usual = usual.withLoss(dice.share() * 0.25).withDuplication(0.05).withReordering(0.2);
      }
      case 4 -> {
        for (int burst = 0; burst < 8; burst++) {
          stress.after(dice.between(1, 3 * Stress.SECOND), () -> cut(dice.between(20, 200)));
        }
      }
      default -> cut(dice.between(200, 15_000));
    }
    apply();
  }

  private void changeRoute() {
    long delayNs = dice.between(1, 200) * MILLISECOND;
    longestDelayNs = Math.max(longestDelayNs, delayNs);
    usual = usual.withDelay(Duration.ofNanos(delayNs));
    apply();
  }

  private void cut(long millis) {
    lossy = true;
    outages++;
    outagesNs += millis * MILLISECOND;
    apply();
    stress.after(
        millis * MILLISECOND,
        () -> {
          outages--;
          apply();
        });
  }

  void heal() {
    usual = LinkFaults.NONE.withDelay(Duration.ofNanos(longestDelayNs));
    apply();
  }

  private void apply() {
    LinkFaults faults = outages > 0 ? usual.withLoss(1) : usual;
    stress.network.setFaults(client, stress.serverTransport, faults);
    stress.network.setFaults(stress.serverTransport, client, faults);
  }

  boolean isLossy() {
    return lossy;
  }

  /** The longest that a join or a silence may take here, if both ends' ticks add up to that. */
  long patienceNs(long ticksNs) {
    long exchangeNs = ticksNs + 2 * longestDelayNs;
    return 4 * exchangeNs + (lossy ? outagesNs + 12 * (exchangeNs + 2 * QUEUE_NS) : 0);
  }
}
