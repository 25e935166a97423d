package arena;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.netty.NettyTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Without arguments a server, which prints its port; given that port, a client. */
public final class Main {
  private static final Schema SCHEMA = Schema.of(Chest.class);

  private Main() {}

  public static void main(String[] args) {
    if (args.length == 0) {
      serve();
    } else {
      play(Integer.parseInt(args[0]));
    }
  }

  private static void serve() {
    try (NetServer server = NetServer.builder(SCHEMA).listen(NettyTransport.bind(loopback(0)))) {
      System.out.println(((InetSocketAddress) server.localAddress()).getPort());
      server.onJoin(player -> server.world().spawn(Chest.class, player));
      server.onLeave((player, reason) -> server.close());
      server.run(60);
    }
  }

  private static void play(int port) {
    try (NetClient client =
        NetClient.builder(SCHEMA)
            .service(Runnable.class, Thread.currentThread()::interrupt)
            .connect(NettyTransport.bind(loopback(0)), loopback(port))) {
      client.world().onSpawn(Chest.class, chest -> chest.serverDeposit(7));
      client.run(60);
    }
  }

  private static InetSocketAddress loopback(int port) {
    return new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
  }
}
