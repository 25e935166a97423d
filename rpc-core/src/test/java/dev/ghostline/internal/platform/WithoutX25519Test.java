package dev.ghostline.internal.platform;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A client in a JVM that has lost its X25519 dials a server that uses the JDK's. */
@Timeout(120)
class WithoutX25519Test {
  @TempDir Path directory;

  private int joins;

  /** Given the server's port and key, prints how joining went. */
  public static final class Child {
    private Child() {}

    public static void main(String[] args) throws IOException {
      for (Provider provider : Security.getProviders("KeyAgreement.X25519")) {
        Security.removeProvider(provider.getName());
      }
      try (NetClient client =
          NetClient.builder(Schema.of())
              .pin(ServerIdentity.parse(args[1]))
              .connect(
                  new LoopbackTransport(), LoopbackTransport.address(Integer.parseInt(args[0])))) {
        while (!client.isConnected() && !client.isClosed()) {
          client.tick();
          LockSupport.parkNanos(1_000_000);
        }
        System.out.println(client.isConnected() ? "joined" : client.disconnectReason());
        byte[] smallOrder = new byte[Curve25519.KEY_LENGTH];
        byte[] secret = Curve25519.agree(ServerKey.generate().privateKeyBytes(), smallOrder);
        System.out.println(secret == null ? "weak key refused" : "weak key taken");
      } catch (IllegalStateException e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void bouncyCastleStandsIn() throws Exception {
    assertThat(dial(jar -> true)).containsExactly("joined", "weak key refused");
    assertThat(joins).isOne();
  }

  @Test
  void withoutBouncyCastleTheErrorNamesTheCure() throws Exception {
    assertThat(dial(jar -> !jar.contains("bcprov")))
        .singleElement()
        .asString()
        .contains("lacks X25519", "On Android, add Bouncy Castle", "bcprov-jdk18on");
    assertThat(joins).isZero();
  }

  private List<String> dial(Predicate<String> onClassPath) throws Exception {
    ServerKey key = ServerKey.generate();
    LoopbackTransport transport = new LoopbackTransport();
    Path output = directory.resolve("output");
    try (NetServer server = NetServer.builder(Schema.of()).key(key).listen(transport)) {
      server.onJoin(player -> joins++);
      Process child =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                      .filter(onClassPath)
                      .collect(joining(File.pathSeparator)),
                  Child.class.getName(),
                  String.valueOf(transport.localAddress().getPort()),
                  key.identity().toString())
              .redirectOutput(output.toFile())
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try {
        while (!child.waitFor(10, TimeUnit.MILLISECONDS)) {
          server.tick();
        }
      } finally {
        child.destroyForcibly();
      }
    }
    return Files.readAllLines(output);
  }
}
