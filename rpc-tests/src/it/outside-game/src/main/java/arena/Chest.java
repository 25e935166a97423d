package arena;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;

/** Prints every hook, in whichever process runs it. */
@NetClass
public abstract class Chest extends Actor {
  @Replicated(onRep = "onRep_gold")
  private int gold;

  @Server(reliable = true)
  public abstract void serverDeposit(int amount);

  @NetMulticast(reliable = true)
  abstract void multicastClink();

  @Client(reliable = true)
  abstract void clientReceipt(String text);

  boolean serverDeposit_Validate(int amount) {
    return amount > 0;
  }

  void serverDeposit_Implementation(int amount) {
    System.out.println("deposit " + amount);
    gold += amount;
    multicastClink();
    clientReceipt("thank you");
  }

  void multicastClink_Implementation() {
    System.out.println("clink");
  }

  void clientReceipt_Implementation(String text) {
    System.out.println(text);
    world().service(Runnable.class).run();
  }

  void onRep_gold(int previous) {
    System.out.println("gold " + previous + " to " + gold);
  }
}
