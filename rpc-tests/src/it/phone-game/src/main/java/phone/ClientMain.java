package phone;

import dev.ghostline.NetClient;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.netty.NettyTransport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.Security;
import java.util.concurrent.CompletableFuture;

/** Given a server's port and key, sells a sword, walks to the goal, and prints what it sees. */
public final class ClientMain {
  private ClientMain() {}

  public static void main(String[] args) {
    System.out.println("own X25519 " + (Security.getProviders("KeyAgreement.X25519") != null));
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (NetClient client =
        NetClient.builder(Hero.SCHEMA)
            .pin(ServerIdentity.parse(args[1]))
            .connect(
                NettyTransport.bind(new InetSocketAddress(loopback, 0)),
                new InetSocketAddress(loopback, Integer.parseInt(args[0])))) {
      client.onError(error -> System.out.println("error " + error));
      client.onDisconnect(reason -> System.out.println(reason.kind()));
      client.world().onSpawn(Hero.class, hero -> play(client, hero));
      client.run(60);
    }
  }

  private static void play(NetClient client, Hero hero) {
    CompletableFuture<Item> receipt = hero.sell(new Item("sword", Rarity.EPIC, null), 7);
    client
        .world()
        .afterTick(
            () -> {
              if (receipt.isDone() && !hero.bag.isEmpty() && hero.confirmedX == Legs.GOAL) {
                System.out.println("result " + describe(receipt.join()));
                System.out.println("bag " + describe(hero.bag.get(0)));
                System.out.println("counts " + hero.counts);
                System.out.println("gold " + hero.lastGoldChange);
                System.out.println("predicted " + hero.legs.state().x());
                client.close();
              }
            });
  }

  /** A record's own text has the names that the obfuscator gave it. */
  private static String describe(Item item) {
    return item.name() + " " + item.rarity() + " " + item.engraving();
  }
}
