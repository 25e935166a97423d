package dev.ghostline.examples.blaster;

import dev.ghostline.NetServer;
import dev.ghostline.examples.blaster.hosting.BlasterServer;
import dev.ghostline.examples.blaster.hosting.Host;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.testing.FaultyTransport;
import dev.ghostline.testing.LinkFaults;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "server", description = "Runs a server with no display, until it is stopped.")
final class ServerCommand implements Callable<Integer> {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec
  CommandSpec command;

  @Mixin MatchOptions match = new MatchOptions();
  @Mixin LanOptions lan = new LanOptions();
  @Mixin LineOptions line = new LineOptions();

  @Option(names = "--name", description = "What the game is listed as. Default: ${DEFAULT-VALUE}.")
  String name = "Blaster";

  @Override
  public Integer call() throws InterruptedException {
    Rules rules = match.rules();
    LinkFaults faults = line.faults();
    Bounds.name(command, name);
    try (Sessions sessions = lan.sessions();
        NetServer server =
            BlasterServer.builder()
                .listen(
                    FaultyTransport.wrap(NettyTransport.bind(lan.address(match.port)), faults, 1));
        Host host = new Host(server, sessions, name, rules, match.bots)) {
      Session session = sessions.await(host.listed);
      sessions.deliverOn(server);
      PrintWriter out = command.commandLine().getOut();
      out.println("Listening on UDP port " + session.address().getPort());
      out.flush();
      host.run();
    }
    return 0;
  }
}
