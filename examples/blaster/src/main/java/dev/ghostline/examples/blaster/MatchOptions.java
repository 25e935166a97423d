package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.rules.Rules;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What a host chooses. */
final class MatchOptions {
  private static final int WARM_UP_SECONDS = 5;
  private static final int COOL_DOWN_SECONDS = 10;

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--port",
      description = "The game's UDP port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
  int port = 7777;

  @Option(names = "--bots", paramLabel = "N", description = "Adds this many bots.")
  int bots;

  @Option(
      names = "--players",
      paramLabel = "N",
      description =
          "The lobby waits for this many, bots included. Default: the bots and one more, and at"
              + " least 2.")
  @Nullable Integer players;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "The length of a match. Default: ${DEFAULT-VALUE}.")
  int seconds = 180;

  /** Checks every option. */
  Rules rules() {
    Bounds.check(command, "--port", port, 0, 65_535);
    Bounds.check(command, "--bots", bots, 0, Rules.MOST_PLAYERS - 1);
    Bounds.check(command, "--seconds", seconds, 1, 86_400);
    int lobbySize = players == null ? Math.max(2, bots + 1) : players;
    Bounds.check(command, "--players", lobbySize, 1, Rules.MOST_PLAYERS);
    return new Rules(lobbySize, WARM_UP_SECONDS, seconds, COOL_DOWN_SECONDS);
  }
}
