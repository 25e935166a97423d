package dev.ghostline.examples.fleet;

import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.HttpProvider;
import java.net.URI;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "play", description = "Finds a race through a lobby service, and runs in it.")
final class PlayCommand implements Callable<Integer> {
  @Parameters(index = "0", description = "The lobby service's address.")
  URI lobby = URI.create("");

  @Parameters(index = "1", description = "A guest's name, of letters and digits.")
  String name = "";

  static String play(URI lobby, String name) throws InterruptedException {
    try (Sessions sessions =
        Sessions.builder(Runner.schema()).provider(new HttpProvider(lobby, () -> name)).build()) {
      return name + " " + new Bot(sessions, NettyTransport::open).play();
    }
  }

  @Override
  public Integer call() throws InterruptedException {
    System.out.println(play(lobby, name));
    return 0;
  }
}
