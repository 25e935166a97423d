package dev.ghostline.examples.blaster;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "host", description = "Hosts a game and plays in it.")
final class HostCommand implements Runnable {
  @Mixin MatchOptions match = new MatchOptions();
  @Mixin PlayerOptions player = new PlayerOptions();

  @Override
  public void run() {
    player.play(match, window -> window.host(match.bots));
  }
}
