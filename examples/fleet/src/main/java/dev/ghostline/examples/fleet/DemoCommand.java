package dev.ghostline.examples.fleet;

import dev.ghostline.fleet.LobbyService;
import dev.ghostline.fleet.RedisProvider;
import dev.ghostline.fleet.TicketIssuer;
import dev.ghostline.fleet.TicketKeys;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.sessions.Sessions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.KeyPair;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description = "Runs Redis, the lobby service, two servers and four players on loopback.")
final class DemoCommand implements Callable<Integer> {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @Override
  public Integer call() throws InterruptedException, ExecutionException {
    run().forEach(System.out::println);
    return 0;
  }

  static List<String> run() throws InterruptedException, ExecutionException {
    KeyPair keys = TicketKeys.generate();
    ExecutorService threads = Executors.newCachedThreadPool();
    try (LocalRedis redis = new LocalRedis();
        RedisProvider directory = RedisProvider.builder(redis.uri()).build();
        LobbyService lobby =
            LobbyService.builder(
                    directory, new TicketIssuer(keys.getPrivate()), LobbyCommand::guest)
                .listen(ANY_PORT)) {
      URI address = URI.create("http://localhost:" + lobby.localAddress().getPort());
      List<Callable<String>> everyone = new ArrayList<>();
      for (String name : List.of("ada", "bo", "cy", "di")) {
        everyone.add(() -> PlayCommand.play(address, name));
      }
      for (int i = 0; i < 2; i++) {
        everyone.add(() -> host(redis.uri(), keys.getPublic()));
      }
      List<String> lines = new ArrayList<>();
      for (Future<String> line : threads.invokeAll(everyone, 1, TimeUnit.MINUTES)) {
        lines.add(line.get());
      }
      return lines;
    } finally {
      threads.shutdownNow();
    }
  }

  private static String host(URI redis, PublicKey key) {
    try (Sessions sessions =
            Sessions.builder(Runner.schema())
                .provider(RedisProvider.builder(redis).build())
                .build();
        RaceServer race = new RaceServer(sessions, List.of(key), ANY_PORT, 2)) {
      race.run(CompletableFuture.completedFuture((InetSocketAddress) race.server.localAddress()));
      return "a server closed";
    }
  }
}
