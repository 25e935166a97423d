package dev.ghostline.examples.raft;

import static java.util.Objects.requireNonNull;

import dev.ghostline.examples.raft.hosting.Host;
import dev.ghostline.web.WebListener;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Serves the page, and lets its players into a host's seas. */
final class Site {
  private static final String DIRECTORY = "/raft-page/";
  private static final List<String> FILES =
      List.of("index.html", "page.css", "ghostline.js", "game.wasm");

  /** From a sea's UDP port to WebTransport's, past that of a second sea. */
  private static final int QUIC_OFFSET = 2;

  private Site() {}

  static void check(CommandSpec command, int port) {
    if (FILES.stream().anyMatch(name -> Site.class.getResource(DIRECTORY + name) == null)) {
      throw new ParameterException(
          command.commandLine(),
          "This jar has no page. Build it with: mvn -q -Pweb -Dquick -Dmaven.test.skip package -pl"
              + " examples/raft -am");
    }
    Bounds.check(command, "--port with --web", port, 0, 65_534 - QUIC_OFFSET);
  }

  static void open(Host host, boolean loopback, boolean takesFreePorts, Consumer<String> out) {
    List<Integer> ports = host.ports();
    for (int sea = 0; sea < ports.size(); sea++) {
      int udp = ports.get(sea);
      // A browser that sails to the other sea looks for it under the number of its UDP port.
      int tcp = takesFreePorts && ports.size() == 1 ? 0 : udp;
      WebListener.Builder builder =
          WebListener.builder().webTransportPort(takesFreePorts ? 0 : udp + QUIC_OFFSET, 0);
      FILES.forEach(
          name -> builder.file(name, requireNonNull(Site.class.getResource(DIRECTORY + name))));
      WebListener listener =
          builder.bind(
              loopback
                  ? new InetSocketAddress(InetAddress.getLoopbackAddress(), tcp)
                  : new InetSocketAddress(tcp));
      host.alsoListen(sea, listener);
      int port = listener.localAddress().getPort();
      out.accept("Play in a browser at http://127.0.0.1:" + port + "/");
      if (!loopback) {
        ownAddresses()
            .forEach(
                own -> out.accept("  or from another machine at http://" + own + ":" + port + "/"));
      }
    }
  }

  private static List<String> ownAddresses() {
    try {
      return NetworkInterface.networkInterfaces()
          .flatMap(NetworkInterface::inetAddresses)
          .filter(own -> own instanceof Inet4Address && !own.isLoopbackAddress())
          .map(InetAddress::getHostAddress)
          .toList();
    } catch (SocketException e) {
      throw new UncheckedIOException(e);
    }
  }
}
