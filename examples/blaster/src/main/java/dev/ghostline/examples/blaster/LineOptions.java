package dev.ghostline.examples.blaster;

import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A worse line than the real one, to feel the netcode at work. */
final class LineOptions {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = "--ping", paramLabel = "MS", description = "Adds this to the round trip.")
  int ping;

  @Option(
      names = "--jitter",
      paramLabel = "MS",
      description = "Varies each way's delay by up to this.")
  int jitter;

  @Option(
      names = "--loss",
      paramLabel = "PERCENT",
      description = "Loses this much in each direction.")
  double loss;

  LinkFaults faults() {
    Bounds.check(command, "--ping", ping, 0, 2000);
    Bounds.check(command, "--jitter", jitter, 0, 500);
    Bounds.check(command, "--loss", loss, 0, 90);
    return LinkFaults.NONE
        .withDelay(Duration.ofMillis(ping).dividedBy(2))
        .withJitter(Duration.ofMillis(jitter))
        .withLoss(loss / 100);
  }
}
