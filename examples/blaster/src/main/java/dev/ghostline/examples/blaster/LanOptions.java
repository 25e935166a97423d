package dev.ghostline.examples.blaster;

import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.sessions.LanProvider;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.sessions.http.InternetProvider;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where games are listed and looked for. */
final class LanOptions {
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(names = "--loopback", description = "Hosts and searches on this machine alone.")
  boolean loopback;

  @Option(
      names = "--discovery-port",
      paramLabel = "PORT",
      description =
          "Lists and searches on this UDP port, not 17770 to 17777; 0 lists on a free one.")
  @Nullable Integer discoveryPort;

  @Option(
      names = "--lobby",
      paramLabel = "URL",
      description =
          "Hosts and joins by a code from this lobby service, in place of the LAN. For a code,"
              + " $GHOSTLINE_LOBBY is the default.")
  @Nullable URI lobby;

  @Option(
      names = "--public",
      description = "With --lobby, lets anyone find the game without its code.")
  boolean isPublic;

  Sessions sessions() {
    if (lobby != null) {
      InternetProvider.Builder internet = InternetProvider.builder(lobby);
      return Sessions.builder(Rules.SCHEMA)
          .provider((isPublic ? internet.listPublicly() : internet).build())
          .build();
    }
    LanProvider.Builder lan = LanProvider.builder();
    if (loopback) {
      lan.loopbackOnly();
    }
    if (discoveryPort != null) {
      Bounds.check(command, "--discovery-port", discoveryPort, 0, 65_535);
      lan.ports(discoveryPort, discoveryPort);
    }
    return Sessions.builder(Rules.SCHEMA).provider(lan.build()).build();
  }

  InetSocketAddress address(int port) {
    return loopback
        ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
        : new InetSocketAddress(port);
  }
}
