package bank;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.gameplay.interpolation.NetTransform;
import lombok.AccessLevel;
import lombok.Getter;
import lombok.NoArgsConstructor;
import lombok.Setter;
import org.joml.Vector3f;

/** Lombok writes the constructor, and the accessors of a private property. */
@NetClass
@Getter
@NoArgsConstructor(access = AccessLevel.PACKAGE)
abstract class Vault extends Actor {
  record Deposit(String from, int gold, Vector3f at) {}

  private final NetTransform transform = addComponent(NetTransform.class);
  @Replicated @Setter private int gold;

  @Server(reliable = true, withValidation = false)
  abstract void serverDeposit(Deposit deposit);

  void serverDeposit_Implementation(Deposit deposit) {
    setGold(getGold() + deposit.gold());
    getTransform().setPosition(deposit.at());
  }
}
