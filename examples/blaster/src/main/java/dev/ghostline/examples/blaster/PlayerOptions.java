package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.view.Launch;
import dev.ghostline.examples.blaster.view.Window;
import dev.ghostline.testing.LinkFaults;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the commands with a window share. */
final class PlayerOptions {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Mixin LanOptions lan = new LanOptions();
  @Mixin LineOptions line = new LineOptions();

  @Option(
      names = "--name",
      description = "Your name, and that of a game that you host. Default: ${DEFAULT-VALUE}.")
  String name = "Player";

  /** Checks every option, and runs the window until it is closed. */
  void play(MatchOptions match, Consumer<Window> start) {
    match.check(command);
    Bounds.name(command, name);
    Window.open(
        new Launch(
            name,
            line.faults(),
            lan::sessions,
            bots -> match.host(lan, name, LinkFaults.NONE, bots),
            match.bots),
        start);
  }
}
