package dev.ghostline.examples.raft;

import dev.ghostline.examples.raft.desktop.Window;
import dev.ghostline.examples.raft.hosting.Host;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Sessions;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

@Command(name = "host", description = "Hosts a game and plays in it.")
final class HostCommand extends PlayCommand {
  @Option(
      names = "--port",
      description = "The UDP port; 0 takes a free one. Default: ${DEFAULT-VALUE}.")
  int port = RaftGame.DEFAULT_PORT;

  @Option(names = "--loopback", description = "Lets in players on this machine alone.")
  boolean loopback;

  @Option(names = "--bots", paramLabel = "N", description = "Adds bots to the crew.")
  int bots;

  @Option(names = "--seed", paramLabel = "N", description = "Picks what is buried where.")
  long seed = System.nanoTime();

  @Option(
      names = "--save",
      paramLabel = "DIRECTORY",
      description = "Keeps the game there, and goes on with it if it is there already.")
  @Nullable Path saves;

  @Option(
      names = "--second-sea",
      description = "Runs a second server on the next port, with a whirlpool between the two.")
  boolean hasSecondSea;

  @Option(
      names = "--lobby",
      paramLabel = "URL",
      description = "Gets a code from this lobby service, with which friends join from anywhere.")
  @Nullable URI lobby;

  @Override
  public Integer call() throws InterruptedException {
    if (hasSecondSea && lobby != null) {
      throw new ParameterException(
          command.commandLine(), "A code leads to one sea, so --lobby excludes --second-sea");
    }
    Bounds.check(command, "--port", port, 0, 65_535);
    Bounds.check(command, "--bots", bots, 0, Voyage.MOST_PLAYERS - 1);
    if (hasSecondSea && (saves == null || port == 65_535)) {
      throw new ParameterException(
          command.commandLine(), "--second-sea needs --save, and the next port");
    }
    InetAddress self = InetAddress.getLoopbackAddress();
    List<Supplier<Transport>> lines =
        IntStream.range(0, hasSecondSea ? 2 : 1)
            .map(sea -> port == 0 ? 0 : port + sea)
            .<Supplier<Transport>>mapToObj(
                own ->
                    () ->
                        NettyTransport.bind(
                            loopback
                                ? new InetSocketAddress(self, own)
                                : new InetSocketAddress(own)))
            .toList();
    PrintWriter out = command.commandLine().getOut();
    try (Sessions sessions = lobby == null ? null : sessionsAt(lobby);
        Window window = openWindow();
        Host host = new Host(lines, saves, bots, seed, out::println)) {
      host.ports().forEach(own -> out.println("Hosting on UDP port " + own));
      if (sessions != null) {
        String code = sessions.await(host.list(sessions)).code();
        out.println("Friends join with the code " + code);
        window.setTitle("Raft: " + code);
      }
      // The host comes in over loopback, so that an added ping applies to them too.
      play(window, host.ports().stream().map(own -> new InetSocketAddress(self, own)).toList());
    }
    return 0;
  }
}
