package dev.ghostline.examples.raft;

import dev.ghostline.examples.raft.hosting.BotVoyage;
import dev.ghostline.examples.raft.hosting.Venue;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.testing.LinkFaults;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "bots",
    description = "Has bots play over UDP on loopback, with no display, and prints how it went.")
final class BotsCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin LineOptions line = new LineOptions();

  @Option(
      names = "--players",
      paramLabel = "N",
      description = "How many bots. Default: ${DEFAULT-VALUE}.")
  int players = 4;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long they play. Default: ${DEFAULT-VALUE}.")
  int seconds = 40;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Picks the islands' items, the bots' choices and the lost packets.")
  long seed = 1;

  @Option(names = "--simulated", description = "Plays on the simulator instead, in virtual time.")
  boolean simulated;

  /** Returns 1 if a bot lost its connection or ended up differing from the server. */
  @Override
  public Integer call() {
    Bounds.check(command, "--players", players, 1, Voyage.MOST_PLAYERS);
    Bounds.check(command, "--seconds", seconds, 1, 86_400);
    LinkFaults faults = line.faults(command);
    Venue venue = simulated ? Venue.simulated(faults, seed) : Venue.loopback(faults, seed);
    try (BotVoyage voyage = new BotVoyage(venue, players, seed)) {
      BotVoyage.Report report = voyage.play(seconds, () -> {});
      report
          .counts()
          .forEach((key, count) -> command.commandLine().getOut().println(key + "=" + count));
      report.faults().forEach(command.commandLine().getErr()::println);
      return report.faults().isEmpty() ? 0 : 1;
    }
  }
}
