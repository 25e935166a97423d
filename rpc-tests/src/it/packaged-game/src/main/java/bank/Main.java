package bank;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.netty.NettyTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.joml.Vector3f;

/** Makes a deposit over UDP, and prints the module that it ran in and the gold that came back. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    Schema schema = Schema.of(Vault.class, NetTransform.class);
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (NetServer server = NetServer.builder(schema).listen(NettyTransport.bind(anyPort));
        NetClient client =
            NetClient.builder(schema)
                .connect(NettyTransport.bind(anyPort), server.localAddress())) {
      server.onJoin(player -> server.world().spawn(Vault.class, player));
      client
          .world()
          .onSpawn(
              Vault.class,
              vault -> vault.serverDeposit(new Vault.Deposit("Ada", 7, new Vector3f(1, 2, 3))));
      int gold = 0;
      while (gold == 0 && !client.isClosed()) {
        server.tick();
        client.tick();
        gold = client.world().actors(Vault.class).stream().mapToInt(Vault::getGold).sum();
      }
      System.out.println(Vault.class.getModule().getName() + " " + gold);
    }
  }
}
