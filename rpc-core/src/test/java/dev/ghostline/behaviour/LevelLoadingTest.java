package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.Travel;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The time between a travel and a player's arrival in the new level. */
class LevelLoadingTest extends TravelFixture {
  @Test
  void aClientGetsTheLevelsActorsOnlyWhenItHasLoadedIt() {
    NetClient quick = join();
    NetClient slow = join();
    PlayerController player = game.playerOf(slow);
    List<CompletableFuture<String>> loads = loadSlowly(slow.world());
    List<PlayerController> loaded = recordLoaded();
    Prop score = spawnSurvivor("score", null);
    player.joinGroup("red");

    world.travel("arena");
    Prop pawn = spawn("pawn", null);
    pawn.setNetPosition(0, 0, 0);
    player.possess(pawn);
    spawn("sky", null);
    spawn("rock", null).setNetPosition(1, 0, 0);
    spawn("flag", null).setGroup("red");
    spawn("banner", score).setRelevancy(Relevancy.AS_OWNER);
    score.name = "0:0";
    settle();

    assertThat(namesAt(slow)).containsExactly("0:0");
    assertThat(namesAt(quick)).containsExactlyInAnyOrder("0:0", "sky", "banner");
    assertThat(loaded).containsExactly(game.playerOf(quick));
    assertThat(player.hasLoadedLevel()).isFalse();
    assertThat(slow.controller().hasLoadedLevel()).isFalse();

    loads.get(0).complete("done");
    settle();

    assertThat(namesAt(slow))
        .containsExactlyInAnyOrder("0:0", "pawn", "sky", "rock", "flag", "banner");
    assertThat(slow.controller().pawn()).isSameAs(game.copyOf(pawn, slow));
    assertThat(loaded).containsExactly(game.playerOf(quick), player);
    assertThat(slow.controller().hasLoadedLevel()).isTrue();
  }

  @Test
  void whileLoadingCallsReachSurvivorsAndTheRestAreCounted() {
    NetClient client = join();
    loadSlowly(client.world());
    Prop radio = spawnSurvivor("radio", game.playerOf(client));
    world.travel("arena");

    radio.clientSay("hold on");
    spawn("gun", game.playerOf(client)).clientSay("too early");
    settle();

    assertThat(game.copyOf(radio, client).heard).containsExactly("hold on");
    assertThat(game.server().stats().dropped(DropCause.LOADING)).isEqualTo(1);
  }

  @Test
  void nobodyArrivesBeforeTheServerHasLoaded() {
    NetClient client = join();
    List<PlayerController> loaded = recordLoaded();
    CompletableFuture<String> map = new CompletableFuture<>();
    world.onTravel(travel -> travel.waitFor(map, name -> spawn(name, null)));

    world.travel("arena");
    settle();
    assertThat(loaded).isEmpty();

    map.complete("tower");
    settle();
    assertThat(loaded).containsExactly(game.playerOf(client));
    assertThat(namesAt(client)).containsExactly("tower");
  }

  @Test
  void aLoadThatATravelOvertookCountsForNothing() {
    NetClient client = join();
    List<CompletableFuture<String>> loads = new ArrayList<>();
    List<String> finished = new ArrayList<>();
    client
        .world()
        .onTravel(
            travel -> {
              loads.add(new CompletableFuture<>());
              travel.waitFor(loads.get(loads.size() - 1), finished::add);
            });
    for (String level : List.of("a", "b", "c")) {
      world.travel(level);
    }
    settle();

    loads.get(0).complete("a");
    loads.get(1).cancel(true);
    settle();
    assertThat(game.playerOf(client).hasLoadedLevel()).isFalse();

    loads.get(2).complete("c");
    settle();
    assertThat(finished).containsExactly("c");
    assertThat(game.playerOf(client).hasLoadedLevel()).isTrue();
  }

  @Test
  void aPlayerIsAnnouncedOnceForEachLevelWhetherTheyJoinOrRejoin() {
    restart(0, builder -> builder.rejoinGrace(Duration.ofMinutes(1)));
    List<PlayerController> loaded = recordLoaded();
    PlayerController early = game.playerOf(join());
    assertThat(loaded).containsExactly(early);
    world.travel("arena");
    spawn("sky", null);
    NetClient late = join();
    PlayerController latecomer = game.playerOf(late);
    settle();
    assertThat(late.world().level()).isEqualTo("arena");

    game.transportOf(late).crash();
    late.close();
    NetClient back =
        game.connect(
            NetClient.builder(schema).plaintext().rejoin(late.rejoinToken()),
            game.network().open());
    List<CompletableFuture<String>> loads = loadSlowly(back.world());
    game.awaitJoin(back);
    settle();
    assertThat(namesAt(back)).isEmpty();
    loads.get(0).complete("done");
    settle();

    assertThat(namesAt(back)).containsExactly("sky");
    assertThat(loaded).containsExactly(early, early, latecomer);
  }

  @Test
  void aClientThatCannotLoadLeavesAndSaysWhy() {
    NetClient failing = join();
    NetClient throwing = join();
    List<CompletableFuture<String>> loads = loadSlowly(failing.world());
    throwing
        .world()
        .onTravel(
            travel -> {
              throw new IllegalStateException("no such map");
            });
    List<DisconnectReason> reasons = new ArrayList<>();
    game.server().onLeave((player, reason) -> reasons.add(reason));

    List<Throwable> errors =
        game.takeErrors(
            () -> {
              world.travel("arena");
              settle();
              loads.get(0).completeExceptionally(new IOException("disk"));
              settle();
            });

    assertThat(errors).map(Throwable::getMessage).containsExactly("no such map", "disk");
    assertThat(reasons)
        .containsExactly(throwing.disconnectReason(), failing.disconnectReason())
        .containsOnly(
            new DisconnectReason(
                DisconnectReason.Kind.LOAD_FAILED, "the level \"arena\" could not be loaded"));
  }

  @Test
  void aServerThatCannotLoadLetsNobodyInUntilItsNextTravel() {
    NetClient client = join();
    List<CompletableFuture<String>> loads = loadSlowly(world);
    world.travel("broken");

    loads.get(0).completeExceptionally(new IOException("disk"));
    assertThat(game.takeErrors(this::settle)).singleElement().isInstanceOf(IOException.class);
    assertThat(game.playerOf(client).hasLoadedLevel()).isFalse();

    world.travel("lobby");
    loads.get(1).complete("done");
    settle();
    assertThat(game.playerOf(client).hasLoadedLevel()).isTrue();
  }

  @Test
  void waitingForMoreOnceLoadedIsRefused() {
    List<Travel> travels = new ArrayList<>();
    world.onTravel(travels::add);
    world.travel("arena");

    assertThatIllegalStateException()
        .isThrownBy(() -> travels.get(0).waitFor(new CompletableFuture<>()))
        .withMessageContaining("already been loaded");
  }
}
