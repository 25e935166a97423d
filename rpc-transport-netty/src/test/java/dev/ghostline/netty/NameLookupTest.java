package dev.ghostline.netty;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class NameLookupTest {
  /** In a JVM of its own, which reads its names from a file. */
  @Test
  @Timeout(60)
  void aNameGivesAllItsAddressesThatTheSocketCanReach(@TempDir Path folder) throws Exception {
    Path hosts =
        Files.writeString(folder.resolve("hosts"), "127.0.0.2 game\n127.0.0.3 game\n::1 game\n");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djdk.net.hosts.file=" + hosts,
                "-cp",
                System.getProperty("java.class.path"),
                NameLookupTest.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();

    assertThat(new String(child.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly(
            "[127.0.0.2, 127.0.0.3]",
            "[127.0.0.3, 127.0.0.2]",
            "[127.0.0.3]",
            "[127.0.0.3]",
            "[127.0.0.2, 127.0.0.3, ::1]");
  }

  public static void main(String[] args) throws Exception {
    byte[] second = {127, 0, 0, 3};
    try (NettyTransport ipv4 =
        NettyTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
      print(ipv4.resolveAll(InetSocketAddress.createUnresolved("game", 7)));
      print(ipv4.resolveAll(new InetSocketAddress(InetAddress.getByAddress("game", second), 7)));
      print(ipv4.resolveAll(new InetSocketAddress(InetAddress.getByAddress("other", second), 7)));
      print(ipv4.resolveAll(new InetSocketAddress(InetAddress.getByAddress(second), 7)));
      print(
          NameLookup.withAlternatives(
              ipv4.resolve(InetSocketAddress.createUnresolved("game", 7)), false));
    }
  }

  private static void print(List<SocketAddress> addresses) {
    System.out.println(
        addresses.stream()
            .map(address -> NetUtil.toAddressString(((InetSocketAddress) address).getAddress()))
            .toList());
  }
}
