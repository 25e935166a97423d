package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SubclassTest {
  @NetClass
  abstract static class Gun extends Actor {
    @Replicated(onRep = "onRep_ammo")
    private int ammo = 3;

    @Replicated protected String model = "plain";

    @Server(reliable = true)
    protected abstract void serverFire(int shots);

    protected boolean serverFire_Validate(int shots) {
      return shots > 0;
    }

    protected void serverFire_Implementation(int shots) {
      ammo -= shots;
      Journal.note(this, "gun");
    }

    protected void onRep_ammo(int previous) {
      Journal.note(this, previous + " to " + ammo);
    }
  }

  @NetClass
  abstract static class Rifle extends Gun {
    @Replicated private float heat;

    @Client(reliable = true)
    abstract void clientAim();

    void clientAim_Implementation() {
      Journal.note(this, model + " at " + heat);
    }

    @Override
    protected boolean serverFire_Validate(int shots) {
      return super.serverFire_Validate(shots) && shots < 3;
    }

    @Override
    protected void serverFire_Implementation(int shots) {
      Journal.note(this, "rifle");
      super.serverFire_Implementation(shots);
      heat = 0.5f;
      model = "scoped";
      clientAim();
    }

    @Override
    protected void onRep_ammo(int previous) {
      if (isLocallyOwned()) {
        super.onRep_ammo(previous);
      }
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Rifle.class);
  private final Gun gun = two.spawn(Rifle.class, two.annPlayer);

  @Test
  void overridesCallSuperAndPrivateAndProtectedFieldsReplicate() {
    two.atAnn(gun).serverFire(2);

    assertThat(two.settle())
        .containsExactly("server rifle", "server gun", "ann 3 to 1", "ann scoped at 0.5");
  }

  @Test
  void anOverriddenValidateDecides() {
    two.atAnn(gun).serverFire(3);

    assertThat(two.settle()).isEmpty();
    assertThat(two.ann.disconnectReason().kind())
        .isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
  }
}
