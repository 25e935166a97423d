package dev.ghostline.sessions.internal.nat;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The addresses at which one end may be reached.
 *
 * @param direct the likeliest first; those past the limits are left out
 * @param relayed its allocation on the TURN server, if it has one
 */
public record Candidates(List<InetSocketAddress> direct, @Nullable InetSocketAddress relayed) {
  private static final int MOST_DIRECT = 8;

  /** A mapped port, a forwarded one and one that the game named. More would only add probes. */
  private static final int MOST_PER_HOST = 3;

  public static final Candidates NONE = new Candidates(List.of(), null);

  public Candidates {
    Map<String, Integer> counts = new HashMap<>();
    List<InetSocketAddress> kept = new ArrayList<>();
    for (InetSocketAddress address : direct) {
      if (kept.size() < MOST_DIRECT
          && !kept.contains(address)
          && counts.merge(ProbeBudget.keyOf(address.getAddress()), 1, Integer::sum)
              <= MOST_PER_HOST) {
        kept.add(address);
      }
    }
    direct = List.copyOf(kept);
  }

  public Candidates withoutDirect() {
    return new Candidates(List.of(), relayed);
  }
}
