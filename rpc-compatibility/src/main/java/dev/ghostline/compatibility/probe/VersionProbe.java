package dev.ghostline.compatibility.probe;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.netty.NettyTransport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A server on loopback, and a client of another build that tries to join it and prints how. */
public final class VersionProbe {
  private static final Schema SCHEMA = Schema.of();
  private static final int TICK_MILLIS = 5;

  private VersionProbe() {}

  /** Takes {@code serve} and the client's class path, or the server's port and schema hash. */
  public static void main(String[] args) throws IOException, InterruptedException {
    if (args[0].equals("serve")) {
      serve(args[1]);
    } else {
      join(Integer.parseInt(args[0]), Long.parseLong(args[1]));
    }
  }

  private static void serve(String clientClassPath) throws IOException, InterruptedException {
    try (NetServer server = NetServer.builder(SCHEMA).listen(NettyTransport.bind(loopback(0)))) {
      Process client =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  clientClassPath,
                  VersionProbe.class.getName(),
                  String.valueOf(((InetSocketAddress) server.localAddress()).getPort()),
                  String.valueOf(SCHEMA.hash()))
              .inheritIO()
              .start();
      // The client ends at its timeout at the latest.
      while (!client.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
        server.tick();
      }
    }
  }

  private static void join(int port, long serversHash) throws InterruptedException {
    try (NetClient client =
        NetClient.builder(SCHEMA).connect(NettyTransport.bind(loopback(0)), loopback(port))) {
      while (!client.isConnected() && !client.isClosed()) {
        client.tick();
        Thread.sleep(TICK_MILLIS);
      }
      var reason = client.disconnectReason();
      System.out.println(reason == null ? "connected" : reason.kind());
      // Every provider of sessions offers only those with the searcher's hash.
      System.out.println(serversHash == SCHEMA.hash() ? "offered" : "not offered");
    }
  }

  private static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }
}
