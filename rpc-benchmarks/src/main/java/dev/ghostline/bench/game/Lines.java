package dev.ghostline.bench.game;

import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;

/** The lines of a hundred players on the internet: round trips spread evenly from 20 to 200 ms. */
public final class Lines {
  public static final int COUNT = 100;
  public static final double USUAL_LOSS = 0.015;

  private Lines() {}

  static long oneWayNs(int index) {
    return 10_000_000 + 90_000_000L * index / (COUNT - 1);
  }

  /** Gives a client the line with this index, in both directions. */
  public static void lay(
      SimulatedNetwork network,
      SimulatedTransport server,
      SimulatedTransport client,
      int index,
      double loss) {
    LinkFaults line = LinkFaults.NONE.withDelay(Duration.ofNanos(oneWayNs(index))).withLoss(loss);
    network.setFaults(server, client, line);
    network.setFaults(client, server, line);
  }
}
