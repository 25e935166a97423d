package dev.ghostline.examples.fleet;

import dev.ghostline.fleet.Agones;
import dev.ghostline.fleet.Drain;
import dev.ghostline.fleet.TicketKeys;
import dev.ghostline.sessions.Sessions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "server", description = "Hosts one race, under Agones if it is there.")
final class ServerCommand implements Runnable {
  /** Redis may come up after the server. Once listed, the provider sees to that itself. */
  private static final Duration WAIT_FOR_REDIS = Duration.ofMinutes(2);

  @Mixin RedisOption redis = new RedisOption();

  @Option(names = "--key", required = true, description = "The tickets' public key.")
  Path key = Path.of("");

  @Option(names = "--bind", description = "Default: loopback.")
  InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(names = "--port", description = "0 for any. Default: ${DEFAULT-VALUE}.")
  int port = 7777;

  @Option(names = "--public-host", description = "Where players reach it, without Agones.")
  @Nullable String publicHost;

  @Option(
      names = "--port-name",
      description =
          "The port's name in Agones; its local SDK server says default. Default:"
              + " ${DEFAULT-VALUE}.")
  String portName = "game";

  @Option(names = "--players", description = "How many race. Default: ${DEFAULT-VALUE}.")
  int players = 2;

  @Option(
      names = "--drain",
      paramLabel = "SECONDS",
      description = "How long players may stay after SIGTERM. Default: ${DEFAULT-VALUE}.")
  int drainSeconds = 100;

  @Override
  public void run() {
    try (Sessions sessions =
            Sessions.builder(Runner.schema())
                .provider(redis.connect())
                .timeout(WAIT_FOR_REDIS)
                .build();
        RaceServer race =
            new RaceServer(
                sessions, TicketKeys.loadPublic(key), new InetSocketAddress(bind, port), players);
        Agones agones = Agones.attach(race.server).orElse(null)) {
      Drain.onTermination(race.server, sessions, Duration.ofSeconds(drainSeconds));
      InetSocketAddress bound = (InetSocketAddress) race.server.localAddress();
      if (agones != null) {
        race.run(agones, portName);
      } else {
        race.run(
            CompletableFuture.completedFuture(
                publicHost == null
                    ? bound
                    : InetSocketAddress.createUnresolved(publicHost, bound.getPort())));
      }
    }
  }
}
