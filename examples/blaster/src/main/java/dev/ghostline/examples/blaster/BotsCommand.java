package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.hosting.BotMatch;
import dev.ghostline.examples.blaster.hosting.Report;
import dev.ghostline.examples.blaster.hosting.Venue;
import dev.ghostline.examples.blaster.rules.Rules;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "bots",
    description =
        "Plays one match of bots over UDP on loopback, with no display, and prints how it went.")
final class BotsCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin LineOptions line = new LineOptions();
  @Mixin InspectOption inspect = new InspectOption();
  @Mixin RecordOption record = new RecordOption();

  @Option(
      names = "--players",
      paramLabel = "N",
      description = "How many bots. Default: ${DEFAULT-VALUE}.")
  int players = 8;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "The length of the match. Default: ${DEFAULT-VALUE}.")
  int seconds = 30;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Picks the bots' choices and the lost packets.")
  long seed = 1;

  @Option(names = "--simulated", description = "Plays on the simulator instead, in virtual time.")
  boolean simulated;

  /** Returns 1 if a bot lost its connection or ended up differing from the server. */
  @Override
  public Integer call() {
    Bounds.check(command, "--players", players, 1, Rules.MOST_PLAYERS);
    Bounds.check(command, "--seconds", seconds, 1, 86_400);
    Venue venue =
        simulated ? Venue.simulated(line.faults(), seed) : Venue.loopback(line.faults(), seed);
    try (BotMatch match = new BotMatch(venue, BlasterServer.builder(), players, seconds, seed)) {
      inspect.start(match.server());
      if (record.file != null) {
        match.mode().cameras.record(match.server(), record.file);
      }
      Report report = match.play();
      report.lines().forEach(command.commandLine().getOut()::println);
      report.desyncs().forEach(command.commandLine().getErr()::println);
      if (!report.keptUp()) {
        command
            .commandLine()
            .getErr()
            .printf(
                "The server ticked %d times a second, not %d, so the bandwidth and the confirmed"
                    + " hits are too low. Use an idle machine, or --simulated.%n",
                (int) report.ticksPerSecond(), Rules.SERVER_RATE);
      }
      return report.disconnects() == 0 && report.desyncs().isEmpty() ? 0 : 1;
    }
  }
}
