package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The example at the top of the README, on good and bad lines. */
class DesignExampleTest {
  @NetClass
  abstract static class Weapon extends Actor {
    final List<String> log = new ArrayList<>();

    @Replicated(onRep = "onRep_ammo")
    int ammo = 2;

    @Server(reliable = true)
    abstract void serverFire(float pitch);

    @Client(reliable = true)
    abstract void clientOutOfAmmo();

    @NetMulticast(reliable = true)
    abstract void multicastFireEffects();

    boolean serverFire_Validate(float pitch) {
      return Math.abs(pitch) <= 90;
    }

    void serverFire_Implementation(float pitch) {
      if (ammo == 0) {
        clientOutOfAmmo();
        return;
      }
      ammo--;
      multicastFireEffects();
    }

    void clientOutOfAmmo_Implementation() {
      log.add("empty at " + ammo);
    }

    void multicastFireEffects_Implementation() {
      log.add("bang");
    }

    void onRep_ammo(int previous) {
      assertThat(ammo).isLessThan(previous);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3})
  void callsAndStateCrossTheNetwork(double loss) {
    try (SimulatedGame game = new SimulatedGame(Schema.of(Weapon.class))) {
      game.network().setFaults(LinkFaults.NONE.withLoss(loss).withDelay(Duration.ofMillis(40)));
      NetClient owner = game.join();
      NetClient other = game.join();
      Weapon weapon = game.server().world().spawn(Weapon.class, game.playerOf(owner));
      game.runUntil(() -> game.copyOf(weapon, owner) != null && game.copyOf(weapon, other) != null);

      for (int shot = 0; shot < 3; shot++) {
        game.copyOf(weapon, owner).serverFire(12);
      }
      game.run(Duration.ofSeconds(5));

      assertThat(weapon.log).containsExactly("bang", "bang");
      assertThat(game.copyOf(weapon, owner).log).containsExactly("bang", "bang", "empty at 0");
      assertThat(game.copyOf(weapon, other).log).containsExactly("bang", "bang");
      assertThat(game.copyOf(weapon, other).ammo).isZero();

      game.copyOf(weapon, owner).serverFire(91);
      game.runUntil(() -> owner.isClosed() && game.copyOf(weapon, other) == null);

      assertThat(owner.disconnectReason().kind())
          .isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
      assertThat(game.server().players()).containsExactly(game.playerOf(other));
    }
  }
}
