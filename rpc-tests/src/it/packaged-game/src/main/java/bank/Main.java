package bank;

import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.netty.NettyTransport;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import org.joml.Vector3f;

/**
 * Prints whether the inspector has its page, the module that it runs in, and the gold that came
 * back over UDP.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws IOException {
    Schema schema = Schema.of(Vault.class, NetTransform.class);
    InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (NetServer server = NetServer.builder(schema).listen(NettyTransport.bind(anyPort));
        NetClient client =
            NetClient.builder(schema)
                .connect(NettyTransport.bind(anyPort), server.localAddress())) {
      try (InputStream page = Inspector.attach(server).serve(0).toURL().openStream()) {
        System.out.println(
            new String(page.readAllBytes(), StandardCharsets.UTF_8).contains("<title>"));
      }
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
