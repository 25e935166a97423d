package dev.ghostline.examples.blaster;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "menu",
    description = "Opens the menu, to host or find a game. This is the default.")
final class MenuCommand implements Runnable {
  @Mixin MatchOptions match = new MatchOptions();
  @Mixin PlayerOptions player = new PlayerOptions();

  @Override
  public void run() {
    player.play(match, window -> window.showMenu(""));
  }
}
