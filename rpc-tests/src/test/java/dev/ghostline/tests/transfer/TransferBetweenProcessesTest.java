package dev.ghostline.tests.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.fleet.RedisClaims;
import dev.ghostline.fleet.testing.LocalRedis;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.netty.NettyTransport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two servers in processes of their own, on real UDP and a real Redis. */
class TransferBetweenProcessesTest {
  private static final InetAddress SELF = InetAddress.getLoopbackAddress();

  /** A server that takes an order a line, answers each with a line, and ends with its input. */
  public static void main(String[] arguments) throws IOException {
    Path directory = Path.of(arguments[0]);
    NetServer server =
        Realm.configure(NetServer.builder(Realm.SCHEMA))
            .listen(NettyTransport.bind(new InetSocketAddress(SELF, 0)));
    Realm realm =
        new Realm(
            server,
            directory,
            PlayerStore.inDirectory(directory.resolve("players")),
            new RedisClaims(URI.create(arguments[1]), "test"),
            Integer.parseInt(arguments[2]));
    System.out.println(
        ((InetSocketAddress) server.localAddress()).getPort() + " " + server.serverIdentity());
    new Thread(() -> server.run(60)).start();
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(
            line ->
                server.execute(
                    () -> {
                      String[] words = line.split(" ", -1);
                      if (words.length == 1) {
                        System.out.println(Realm.coinsIn(realm.world));
                        return;
                      }
                      PlayerController ann = realm.player("Ann");
                      realm.pass(realm.chest(), ann.pawn(), coin -> coin % 2 == 0);
                      var unused =
                          realm
                              .transfers
                              .send(
                                  ann,
                                  new InetSocketAddress(SELF, Integer.parseInt(words[0])),
                                  ServerIdentity.parse(words[1]))
                              .whenComplete(
                                  (moved, error) ->
                                      System.out.println(
                                          error == null ? "moved" : error.getMessage()));
                    }));
    Runtime.getRuntime().halt(0);
  }

  private static final class Child {
    final Process process;
    final String whereabouts;

    Child(Path directory, LocalRedis redis, int firstCoin) throws IOException {
      process =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-XX:TieredStopAtLevel=1",
                  "-cp",
                  System.getProperty("java.class.path"),
                  TransferBetweenProcessesTest.class.getName(),
                  directory.resolve("from" + firstCoin).toString(),
                  redis.uri().toString(),
                  String.valueOf(firstCoin))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      whereabouts = process.inputReader(UTF_8).readLine();
    }

    String ask(String order) {
      try {
        process.outputWriter(UTF_8).append(order).append('\n').flush();
        return process.inputReader(UTF_8).readLine();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    NetClient connect() {
      return NetClient.builder(Realm.SCHEMA)
          .login("Ann")
          .connect(
              NettyTransport.bind(new InetSocketAddress(SELF, 0)),
              new InetSocketAddress(SELF, Integer.parseInt(whereabouts.split(" ", -1)[0])));
    }

    void kill() {
      process.destroyForcibly().onExit().join();
    }
  }

  private final List<Child> children = new ArrayList<>();

  @AfterEach
  void killAll() {
    children.forEach(Child::kill);
  }

  private Child start(Path directory, LocalRedis redis, int firstCoin) throws IOException {
    children.add(new Child(directory, redis, firstCoin));
    return children.get(children.size() - 1);
  }

  private static void runUntil(NetClient client, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      assertThat(client.disconnectReason()).isNull();
      client.tick();
      LockSupport.parkNanos(5_000_000);
    }
  }

  @Test
  @Timeout(120)
  void thePlayerMovesAndIsOnlyAtTheTargetAfterBothAreKilled(@TempDir Path directory)
      throws IOException {
    assumeTrue(LocalRedis.isAvailable());
    try (LocalRedis redis = new LocalRedis()) {
      Child source = start(directory, redis, 0);
      Child target = start(directory, redis, 10);
      try (NetClient client = source.connect()) {
        runUntil(client, client::isConnected);
        CompletableFuture<String> answer =
            CompletableFuture.supplyAsync(() -> source.ask(target.whereabouts));
        runUntil(
            client,
            () ->
                answer.isDone()
                    && (!answer.join().equals("moved")
                        || Realm.coinsIn(client.world()).equals(List.of(0, 2, 10, 11, 12, 13))));
        assertThat(answer).isCompletedWithValue("moved");
        killAll();
      }
      Child sourceAgain = start(directory, redis, 0);
      Child targetAgain = start(directory, redis, 10);
      try (NetClient refused = sourceAgain.connect();
          NetClient admitted = targetAgain.connect()) {
        runUntil(refused, refused::isClosed);
        runUntil(admitted, admitted::isConnected);
        assertThat(refused.disconnectReason().message()).contains("has moved to");
        assertThat(sourceAgain.ask("coins")).isEqualTo("[1, 3]");
        assertThat(targetAgain.ask("coins")).isEqualTo("[0, 2, 10, 11, 12, 13]");
      }
    }
  }
}
