package dev.ghostline.examples.blaster;

import dev.ghostline.archive.Replay;
import dev.ghostline.examples.blaster.rules.Rules;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Plays a recording, which may still be growing.")
final class ReplayCommand implements Runnable {
  @Mixin PlayerOptions player = new PlayerOptions();

  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Parameters(paramLabel = "FILE", description = "What --record wrote.")
  Path file;

  @Override
  public void run() {
    // So that a bad file is named here, and no window opens for it.
    Replay.open(Rules.SCHEMA, file).close();
    player.play(new MatchOptions(), window -> window.replay(file));
  }
}
