package dev.ghostline.compatibility;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The result of one check.
 *
 * @param examined what it looked at, with counts, so that a check of nothing shows
 * @param breaks what would break a user of the release; none if the check passed
 */
record Findings(String examined, List<String> breaks) {
  /** Runs a check. One that cannot be made has failed. */
  static Findings of(Callable<Findings> check) {
    try {
      return check.call();
    } catch (IllegalStateException explained) {
      return new Findings("not checked", List.of(String.valueOf(explained.getMessage())));
    } catch (Exception e) {
      StringWriter trace = new StringWriter();
      e.printStackTrace(new PrintWriter(trace));
      return new Findings("not checked", List.of(trace.toString()));
    }
  }

  /** Today may add to the facts that held for the release, and must keep each of them. */
  static Findings ofFacts(String kind, Collection<String> released, Collection<String> today) {
    if (released.isEmpty()) {
      throw new IllegalStateException("The release has no " + kind);
    }
    return new Findings(
        released.size() + " " + kind,
        released.stream()
            .filter(fact -> !today.contains(fact))
            .map(fact -> "No longer true: " + fact)
            .toList());
  }
}
