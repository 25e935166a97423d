package dev.ghostline.examples.raft;

import dev.ghostline.testing.LinkFaults;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A worse line than the real one, to feel the prediction at work. */
final class LineOptions {
  @Option(names = "--ping", paramLabel = "MS", description = "Adds this to the round trip.")
  int pingMillis;

  @Option(
      names = "--jitter",
      paramLabel = "MS",
      description = "Varies each way's delay by up to this.")
  int jitterMillis;

  @Option(
      names = "--loss",
      paramLabel = "PERCENT",
      description = "Loses this much in each direction.")
  double lossPercent;

  LinkFaults faults(CommandSpec command) {
    Bounds.check(command, "--ping", pingMillis, 0, 2000);
    Bounds.check(command, "--jitter", jitterMillis, 0, 500);
    Bounds.check(command, "--loss", lossPercent, 0, 90);
    return LinkFaults.NONE
        .withDelay(Duration.ofMillis(pingMillis).dividedBy(2))
        .withJitter(Duration.ofMillis(jitterMillis))
        .withLoss(lossPercent / 100);
  }
}
