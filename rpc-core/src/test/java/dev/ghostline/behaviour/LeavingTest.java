package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Registration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A controller of the game's own, from its join to what it leaves behind. */
class LeavingTest {
  @NetClass
  abstract static class Captain extends PlayerController {
    @Replicated int gold = 5;

    @Server(reliable = true)
    abstract void serverPlunder();

    void serverPlunder_Implementation() {
      gold++;
    }

    @Override
    protected void endPlay(EndReason reason) {
      Journal.note(this, "captain " + reason);
    }
  }

  @NetClass
  static class Ship extends Actor {
    @Replicated String name = "";

    @Override
    protected void endPlay(EndReason reason) {
      Journal.note(this, name + " " + reason);
    }
  }

  @RegisterExtension
  final TwoPlayers two =
      new TwoPlayers(
          Schema.of(Captain.class, Ship.class), builder -> builder.controller(Captain.class));

  private Ship ship(String name, Actor owner) {
    return two.world.spawn(Ship.class, owner, ship -> ship.name = name);
  }

  @Test
  void theGamesControllerHasCallsAndStateForItsOwnClientAlone() {
    ((Captain) two.ann.controller()).serverPlunder();
    two.settle();

    assertThat(((Captain) two.ann.controller()).gold).isEqualTo(6);
    assertThat(((Captain) two.bob.controller()).gold).isEqualTo(5);
    assertThat(two.bob.world().actors(PlayerController.class))
        .containsExactly(two.bob.controller());
  }

  @Test
  void whatAPlayerOwnsIsDestroyedAfterOnLeave() {
    Ship galleon = ship("galleon", null);
    two.annPlayer.possess(galleon);
    ship("dinghy", galleon);
    two.server.onLeave((player, reason) -> Journal.note(player.pawn(), "leave " + reason.kind()));
    two.settle();

    two.ann.close();
    List<String> lines = two.settle();

    assertThat(on("server", lines))
        .containsExactly(
            "leave LEFT", "dinghy DESTROYED", "galleon DESTROYED", "captain DESTROYED");
    assertThat(on("bob", lines)).containsExactly("dinghy DESTROYED", "galleon DESTROYED");
    assertThat(on("ann", lines))
        .containsExactlyInAnyOrder(
            "dinghy DISCONNECTED", "galleon DISCONNECTED", "captain DISCONNECTED");
    assertThat(two.server.players()).containsExactly(two.bobPlayer);
  }

  @Test
  void onLeaveMayHandThingsOn() {
    Ship galleon = ship("galleon", two.annPlayer);
    Ship dinghy = ship("dinghy", galleon);
    Ship wreck = ship("wreck", two.annPlayer);
    ship("raft", two.annPlayer);
    two.settle();
    Registration heir =
        two.server.onLeave(
            (player, reason) -> {
              two.bobPlayer.possess(galleon);
              wreck.setOwner(null);
            });

    two.annPlayer.kick("mutiny");

    assertThat(on("bob", two.settle())).containsExactly("raft DESTROYED");
    heir.remove();
    assertThat(two.atBob(dinghy).isLocallyOwned()).isTrue();
    assertThat(two.atBob(wreck).owner()).isNull();
    assertThat(two.ann.disconnectReason())
        .isEqualTo(new DisconnectReason(DisconnectReason.Kind.KICKED, "mutiny"));
  }

  @Test
  void aRespawnForAPlayerWhoHasLeftIsRefusedRatherThanLeftBehind() {
    ship("galleon", two.annPlayer);
    two.world.onDespawn(Ship.class, sunk -> ship("successor", sunk.owner()));

    two.ann.close();

    assertThat(two.game.takeErrors(two::settle)).singleElement().asString().contains("has left");
    assertThat(two.world.actors(Ship.class)).isEmpty();
  }

  @Test
  void destroyingAControllerKicksItsPlayer() {
    two.annPlayer.destroy();
    two.settle();

    assertThat(two.ann.disconnectReason().kind()).isEqualTo(DisconnectReason.Kind.KICKED);
    assertThat(two.annPlayer.isDestroyed()).isTrue();
    assertThat(two.annPlayer.isConnected()).isFalse();
  }
}
