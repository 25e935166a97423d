package dev.ghostline.examples.quickstart;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Transport;
import dev.ghostline.netty.NettyTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.List;
import java.util.stream.Stream;

/** Runs a server and two clients on loopback, or one of them alone. Each ends by itself. */
public final class Quickstart {
  private static final Schema SCHEMA = Schema.of(Weapon.class);
  private static final int TICKS_PER_SECOND = 60;

  private Quickstart() {}

  /** Takes nothing, or {@code server} or {@code client} and then optionally a host and a port. */
  public static void main(String[] args) throws InterruptedException {
    if (args.length == 0) {
      runTogether();
    } else if (args[0].equals("server")) {
      server(address(args)).run(TICKS_PER_SECOND);
    } else if (args[0].equals("client")) {
      NetClient client = client("client", NettyTransport.open(), address(args));
      client.run(TICKS_PER_SECOND);
      System.exit(
          requireNonNull(client.disconnectReason()).kind() == DisconnectReason.Kind.LEFT ? 0 : 1);
    } else {
      System.err.println("Usage: java -jar quickstart.jar [server|client [HOST [PORT]]]");
      System.exit(2);
    }
  }

  private static InetSocketAddress address(String[] args) {
    return new InetSocketAddress(
        args.length > 1 ? args[1] : "localhost",
        args.length > 2 ? Integer.parseInt(args[2]) : 7777);
  }

  private static void runTogether() throws InterruptedException {
    NetServer server = server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    InetSocketAddress address = (InetSocketAddress) server.localAddress();
    List<Thread> threads =
        Stream.of(
                server,
                client("ann", NettyTransport.open(), address),
                client("bob", NettyTransport.open(), address))
            .map(endpoint -> new Thread(() -> endpoint.run(TICKS_PER_SECOND)))
            .toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  /** A server that arms whoever joins, and closes when the last player has left. */
  static NetServer server(InetSocketAddress address) {
    Narrator narrator = new Narrator("server");
    NetServer server =
        NetServer.builder(SCHEMA)
            .service(Narrator.class, narrator)
            .listen(NettyTransport.bind(address));
    narrator.say("listening on port " + ((InetSocketAddress) server.localAddress()).getPort());
    server.onJoin(
        player ->
            narrator.say(
                player + " joined, and gets " + server.world().spawn(Weapon.class, player)));
    server.onLeave(
        (player, reason) -> {
          narrator.say(player + " left");
          if (server.players().isEmpty()) {
            server.close();
          }
        });
    return server;
  }

  /** A client that fires twice a second, and closes when it is out of ammo. */
  static NetClient client(String name, Transport transport, SocketAddress server) {
    Narrator narrator = new Narrator(name);
    NetClient client =
        NetClient.builder(SCHEMA).service(Narrator.class, narrator).connect(transport, server);
    client
        .world()
        .onSpawn(
            Weapon.class,
            weapon -> {
              if (weapon.isLocallyOwned()) {
                weapon.every(0.5, () -> weapon.serverFire(12f));
                weapon.whenEmpty = client::close;
              }
            });
    client.onDisconnect(reason -> narrator.say("disconnected: " + reason));
    return client;
  }
}
