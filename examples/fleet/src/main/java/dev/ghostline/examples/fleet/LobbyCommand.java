package dev.ghostline.examples.fleet;

import dev.ghostline.fleet.LobbyService;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.TicketIssuer;
import dev.ghostline.fleet.TicketKeys;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "lobby", description = "Runs the lobby service. It lets in guests, by any name.")
final class LobbyCommand implements Callable<Integer> {
  @Mixin RedisOption redis = new RedisOption();

  @Option(names = "--key", required = true, description = "The tickets' private key.")
  Path key = Path.of("");

  @Option(names = "--bind", description = "Default: loopback.")
  InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(names = "--port", description = "Default: ${DEFAULT-VALUE}.")
  int port = 8080;

  @Option(names = "--behind-tls-proxy", description = "Allows plain HTTP off loopback.")
  boolean behindTlsProxy;

  /** A real game asks its account service here whose token this is. */
  static Optional<String> guest(String token) {
    return Optional.of(token)
        .filter(name -> name.matches("\\w{1,32}"))
        .map(name -> "guest:" + name);
  }

  @Override
  public Integer call() throws InterruptedException {
    TicketIssuer issuer = new TicketIssuer(TicketKeys.loadPrivate(key));
    try (RedisProvider directory = redis.connect()) {
      LobbyService.Builder builder = LobbyService.builder(directory, issuer, LobbyCommand::guest);
      if (behindTlsProxy) {
        builder.behindTlsProxy();
      }
      try (LobbyService lobby = builder.listen(new InetSocketAddress(bind, port))) {
        System.out.println("The lobby service is on port " + lobby.localAddress().getPort());
        Thread.sleep(Long.MAX_VALUE);
      }
    }
    return 0;
  }
}
