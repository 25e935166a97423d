package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.view.Window;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "join", description = "Joins the game at an address, or the first one on the LAN.")
final class JoinCommand implements Runnable {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin PlayerOptions player = new PlayerOptions();

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "HOST",
      description = "A name or an address.")
  @Nullable String host;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PORT",
      description = "Default: ${DEFAULT-VALUE}.")
  int port = MatchOptions.DEFAULT_PORT;

  @Override
  public void run() {
    Bounds.check(command, "PORT", port, 1, 65_535);
    InetSocketAddress address = host == null ? null : new InetSocketAddress(host, port);
    player.play(
        new MatchOptions(), address == null ? Window::joinAny : window -> window.join(address));
  }
}
