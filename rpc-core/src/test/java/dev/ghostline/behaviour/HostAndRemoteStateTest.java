package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostAndRemoteStateTest extends StateFixture {
  @NetClass
  abstract static class Pawn extends Actor {
    List<String> log = new ArrayList<>();
    int validations;

    @Replicated(onRep = "onRep_health")
    int health;

    @Replicated(condition = Condition.OWNER_ONLY, onRep = "onRep_ammo")
    int ammo;

    @Replicated final NetList<String> items = new NetList<>();

    Pawn() {
      items.onAdd((index, item) -> log.add("item " + item));
    }

    void onRep_health() {
      log.add("health " + health);
    }

    void onRep_ammo() {
      log.add("ammo " + ammo);
    }

    @Override
    protected void beginPlay() {
      log.add("begin");
    }

    @Override
    protected void endPlay(EndReason reason) {
      log.add(reason.name());
    }

    @Override
    protected void onOwnerChanged() {
      log.add("owned " + isLocallyOwned());
      if (isLocallyOwned()) {
        serverTake("welcome");
      }
    }

    @Server(reliable = true)
    abstract void serverTake(String item);

    boolean serverTake_Validate(String item) {
      validations++;
      return true;
    }

    void serverTake_Implementation(String item) {
      items.add(item);
    }

    @NetMulticast(reliable = true)
    abstract void multicastShout();

    void multicastShout_Implementation() {
      log.add("shout");
    }
  }

  HostAndRemoteStateTest() {
    super(Pawn.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aHostAndARemotePlayerGetTheSameCallbacks(boolean host) {
    game.network().setFaults(SLOW);
    NetClient client = host ? game.awaitJoin(game.add(game.server().connectLocal())) : join();
    List<String> log = new ArrayList<>();
    client.world().onConstruct(actor -> ((Pawn) actor).log = log);
    Pawn pawn =
        world.spawn(
            Pawn.class,
            null,
            it -> {
              it.health = 9;
              it.ammo = 3;
            });
    List<Runnable> script =
        List.of(
            () -> {},
            () -> game.playerOf(client).possess(pawn),
            () -> {
              pawn.health--;
              pawn.multicastShout();
            },
            game.playerOf(client)::unpossess,
            () -> pawn.setGroup("away"),
            () -> pawn.setGroup(null),
            pawn::destroy);
    for (Runnable line : script) {
      line.run();
      settle();
    }
    assertThat(log)
        .containsExactly(
            "health 9",
            "begin",
            "ammo 3",
            "owned true",
            "item welcome",
            "health 8",
            "shout",
            "ammo 0",
            "owned false",
            "NO_LONGER_RELEVANT",
            "health 8",
            "item welcome",
            "begin",
            "DESTROYED");
  }

  @Test
  void aCallInFlightDuringATransferAloneIsDropped() {
    game.network().setFaults(SLOW);
    NetClient first = join();
    NetClient second = join();
    Pawn pawn = world.spawn(Pawn.class, game.playerOf(first));
    Pawn kept = world.spawn(Pawn.class, game.playerOf(first));
    settle();
    game.copyOf(pawn, first).serverTake("late");
    game.copyOf(kept, first).serverTake("behind it");
    game.step();
    pawn.setOwner(game.playerOf(second));
    settle();
    assertThat(pawn.items).containsExactly("welcome");
    assertThat(pawn.validations).isEqualTo(1);
    assertThat(kept.items).containsExactly("behind it");
    assertThat(game.server().stats().dropped()).isEqualTo(1);
    assertThat(first.isConnected()).isTrue();
  }
}
