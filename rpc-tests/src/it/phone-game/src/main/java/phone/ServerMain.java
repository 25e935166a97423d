package phone;

import dev.ghostline.NetServer;
import dev.ghostline.net.ServerKey;
import dev.ghostline.netty.NettyTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Prints its port and its key, and serves one player. */
public final class ServerMain {
  private ServerMain() {}

  public static void main(String[] args) {
    InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    ServerKey key = ServerKey.generate();
    try (NetServer server =
        NetServer.builder(Hero.SCHEMA).key(key).listen(NettyTransport.bind(any))) {
      System.out.println(((InetSocketAddress) server.localAddress()).getPort());
      System.out.println(key.identity());
      server.onJoin(player -> server.world().spawn(Hero.class, player));
      server.onLeave(
          (player, reason) -> {
            System.out.println(reason.kind());
            server.close();
          });
      server.run(60);
    }
  }
}
