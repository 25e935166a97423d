package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Role;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OwnershipChainTest {
  @NetClass
  abstract static class Thing extends Actor {
    final Trigger trigger = addComponent(Trigger.class);
    boolean pullsWhenGiven;

    @Override
    protected void onOwnerChanged() {
      Journal.note(this, isLocallyOwned() ? "mine" : "changed");
      if (pullsWhenGiven && isLocallyOwned()) {
        trigger.serverPull();
      }
    }
  }

  @NetClass
  abstract static class Trigger extends ActorComponent {
    @Server(reliable = true)
    abstract void serverPull();

    @Client(reliable = true)
    abstract void clientClick();

    boolean serverPull_Validate() {
      Journal.note(this, "validate");
      return true;
    }

    void serverPull_Implementation() {
      Journal.note(this, "pull");
      clientClick();
    }

    void clientClick_Implementation() {
      Journal.note(this, "click");
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Thing.class, Trigger.class);
  private final Thing pawn = two.spawn(Thing.class, null);
  private final Thing item = two.spawn(Thing.class, pawn);

  private void annPossesses() {
    two.annPlayer.possess(pawn);
    two.settle();
  }

  @Test
  void aComponentOfAnItemOfAPawnBelongsToThePossessingPlayer() {
    annPossesses();

    two.atAnn(item).trigger.serverPull();
    two.atBob(item).trigger.serverPull();

    assertThat(two.settle()).containsExactly("server validate", "server pull", "ann click");
    assertThat(item.trigger.owningPlayer()).isSameAs(two.annPlayer);
    assertThat(two.atAnn(item).trigger.owningPlayer()).isSameAs(two.ann.controller());
    assertThat(two.atAnn(item).owner()).isSameAs(two.atAnn(pawn));
    assertThat(two.atAnn(pawn).owner()).isSameAs(two.ann.controller());
    assertThat(two.ann.controller().pawn()).isSameAs(two.atAnn(pawn));
    assertThat(two.atBob(item).owningPlayer()).isNull();
    assertThat(two.atBob(pawn).owner()).isNull();
    assertThat(two.bob.stats().dropped(DropCause.NOT_OWNER)).isEqualTo(1);
  }

  @Test
  void onlyThePawnIsAutonomousAndOnlyAtItsOwner() {
    annPossesses();

    assertThat(pawn.role()).isEqualTo(Role.AUTHORITY);
    assertThat(pawn.isLocallyOwned()).isFalse();
    assertThat(two.ann.controller().role()).isEqualTo(Role.AUTONOMOUS_PROXY);
    assertThat(two.atAnn(pawn).role()).isEqualTo(Role.AUTONOMOUS_PROXY);
    assertThat(two.atAnn(pawn).trigger.role()).isEqualTo(Role.AUTONOMOUS_PROXY);
    assertThat(two.atAnn(item).role()).isEqualTo(Role.SIMULATED_PROXY);
    assertThat(two.atBob(pawn).role()).isEqualTo(Role.SIMULATED_PROXY);
  }

  @Test
  void anOwnedActorMayAskToBeAutonomous() {
    annPossesses();

    item.setAutonomous(true);
    two.settle();
    assertThat(two.atAnn(item).role()).isEqualTo(Role.AUTONOMOUS_PROXY);
    assertThat(two.atBob(item).role()).isEqualTo(Role.SIMULATED_PROXY);

    item.setAutonomous(false);
    two.settle();
    assertThat(two.atAnn(item).role()).isEqualTo(Role.SIMULATED_PROXY);
  }

  @Test
  void unpossessingTakesTheWholeChainAway() {
    annPossesses();

    two.annPlayer.unpossess();
    assertThat(on("ann", two.settle())).containsExactly("changed", "changed");
    two.atAnn(item).trigger.serverPull();

    assertThat(two.settle()).isEmpty();
    assertThat(pawn.owner()).isNull();
    assertThat(item.owner()).isSameAs(pawn);
    assertThat(two.ann.controller().pawn()).isNull();
    assertThat(two.atAnn(pawn).role()).isEqualTo(Role.SIMULATED_PROXY);
  }

  @Test
  void possessingAnotherPlayersPawnTakesItFromThem() {
    annPossesses();

    two.bobPlayer.possess(pawn);
    two.settle();

    assertThat(two.annPlayer.pawn()).isNull();
    assertThat(two.ann.controller().pawn()).isNull();
    assertThat(two.bob.controller().pawn()).isSameAs(two.atBob(pawn));
    assertThat(two.atAnn(item).isLocallyOwned()).isFalse();
    assertThat(two.atBob(item).isLocallyOwned()).isTrue();
  }

  @Test
  void possessingASecondPawnReleasesTheFirst() {
    annPossesses();
    Thing second = two.world.spawn(Thing.class);

    two.annPlayer.possess(second);
    two.settle();

    assertThat(two.ann.controller().pawn()).isSameAs(two.atAnn(second));
    assertThat(two.atAnn(pawn).isLocallyOwned()).isFalse();
  }

  @Test
  void aDestroyedPawnIsUnpossessedAndLeavesItsItemsUnowned() {
    annPossesses();

    pawn.destroy();
    two.settle();

    assertThat(two.annPlayer.pawn()).isNull();
    assertThat(two.ann.controller().pawn()).isNull();
    assertThat(item.owner()).isNull();
    assertThat(two.atAnn(item).isLocallyOwned()).isFalse();
  }

  @Test
  void aCallThatLosesTheRaceWithATransferIsDroppedUnvalidated() {
    annPossesses();
    two.setDelay(100);

    two.atAnn(item).trigger.serverPull();
    two.atAnn(pawn).trigger.serverPull();
    item.setOwner(two.bobPlayer);

    assertThat(on("server", two.settle())).containsExactly("changed", "validate", "pull");
    assertThat(two.server.stats().dropped(DropCause.NOT_OWNER)).isEqualTo(1);
    assertThat(two.ann.isConnected()).isTrue();
  }

  @Test
  void theNewOwnerMayCallFromItsOwnershipHook() {
    two.atBob(item).pullsWhenGiven = true;

    item.setOwner(two.bobPlayer);

    assertThat(on("bob", two.settle())).containsExactly("mine", "click");
  }

  @Test
  void transfersAndCallsOfOneTickArriveInTheirOrder() {
    item.setOwner(two.annPlayer);
    item.trigger.clientClick();
    item.setOwner(two.bobPlayer);
    item.trigger.clientClick();

    List<String> lines = two.settle();

    assertThat(on("ann", lines)).containsExactly("mine", "click", "changed");
    assertThat(on("bob", lines)).endsWith("mine", "click").containsOnlyOnce("click");
  }

  @Test
  void aCycleOfOwnersIsRefusedAndChangesNothing() {
    Thing gem = two.world.spawn(Thing.class, item);

    assertThatThrownBy(() -> pawn.setOwner(gem))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("cycle");
    assertThatThrownBy(() -> pawn.setOwner(pawn)).hasMessageContaining("cycle");
    assertThatThrownBy(() -> two.annPlayer.setOwner(pawn))
        .hasMessageContaining("cannot have an owner");
    assertThat(pawn.owner()).isNull();
  }

  @Test
  void aClientCannotChangeOwnersOrLifetimes() {
    annPossesses();
    Thing copy = two.atAnn(item);

    assertThatThrownBy(() -> copy.setOwner(null)).hasMessageContaining("Only the server");
    assertThatThrownBy(() -> two.ann.controller().possess(copy))
        .hasMessageContaining("Only the server");
    assertThatThrownBy(copy::destroy).hasMessageContaining("Only the server");
    assertThatThrownBy(() -> two.ann.world().spawn(Thing.class))
        .hasMessageContaining("Only the server");
  }
}
