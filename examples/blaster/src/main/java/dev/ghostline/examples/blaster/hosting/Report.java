package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.examples.blaster.rules.Rules;
import java.util.List;
import java.util.Locale;

/**
 * How a match of bots went.
 *
 * @param kills eliminations of one bot by another
 * @param shots shots and throws that the server accepted
 * @param hitsClaimed shots that hit a fighter as their shooter saw it
 * @param hitsConfirmed those of them that did damage on the server
 * @param disconnects bots that were gone in the end
 * @param desyncs each value in which a client differs from the server
 * @param kbitPerClient what the server sent each client a second, with IP and UDP headers
 * @param ticksPerSecond how often the server really ticked
 * @param tickP99Millis the time that 99% of the server's ticks stayed under
 */
public record Report(
    int kills,
    int shots,
    int hitsClaimed,
    int hitsConfirmed,
    int disconnects,
    List<String> desyncs,
    double kbitPerClient,
    double ticksPerSecond,
    double tickP99Millis) {
  /** False on an overloaded machine, whose fewer ticks send less and are rewound further. */
  public boolean keptUp() {
    return ticksPerSecond >= 0.95 * Rules.SERVER_RATE;
  }

  /** As {@code key=value} lines. */
  public List<String> lines() {
    return List.of(
        "kills=" + kills,
        "shots=" + shots,
        "hits_claimed=" + hitsClaimed,
        "hits_confirmed=" + hitsConfirmed,
        "disconnects=" + disconnects,
        "desyncs=" + desyncs.size(),
        String.format(Locale.ROOT, "kbit_per_client=%.1f", kbitPerClient),
        String.format(Locale.ROOT, "tick_p99_ms=%.2f", tickP99Millis));
  }
}
