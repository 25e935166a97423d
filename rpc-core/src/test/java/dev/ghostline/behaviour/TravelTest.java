package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.net.DropCause;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What ends with a level, what comes along, and what must not leak into the next. */
class TravelTest extends TravelFixture {
  @Test
  void controllersAndChosenActorsSurviveAndTheRestEnd() {
    NetClient client = join();
    PlayerController player = game.playerOf(client);
    PlayerController controller = client.controller();
    Prop pawn = spawn("pawn", null);
    player.possess(pawn);
    Prop trophy = spawnSurvivor("trophy", player);
    Prop ribbon = spawn("ribbon", trophy);
    Prop menu = client.world().spawnLocal(Prop.class);
    Prop music = client.world().spawnLocal(Prop.class, null, prop -> prop.setSurvivesTravel(true));
    settle();
    Prop pawnCopy = game.copyOf(pawn, client);
    Prop trophyCopy = game.copyOf(trophy, client);

    world.travel("arena");
    settle();

    assertThat(List.of(pawn, ribbon, pawnCopy, menu))
        .allMatch(prop -> prop.ended == EndReason.TRAVEL);
    assertThat(world.actors(Prop.class)).containsExactly(trophy);
    assertThat(client.world().actors(Prop.class)).containsExactlyInAnyOrder(trophyCopy, music);
    assertThat(client.controller()).isSameAs(controller);
    assertThat(controller.pawn()).isNull();
    assertThat(trophyCopy.isLocallyOwned()).isTrue();
    assertThat(List.of(world.level(), client.world().level())).containsOnly("arena");
  }

  @Test
  void theOldLevelsLastCallsComeBeforeItsEndAndTheNewLevelAfterIt() {
    game.network().setFaults(BAD);
    NetClient client = join();
    Prop old = await(spawn("old", null), client);
    List<String> events = old.heard;
    old.onEnd = () -> events.add("ended");
    client.world().onTravel(travel -> events.add("travelled to " + travel.level()));
    client.world().onSpawn(Prop.class, prop -> events.add("spawned " + prop.name));

    world.actors(Prop.class).get(0).multicastSay("goodbye");
    world.travel("arena");
    spawn("new", null);
    game.runUntil(() -> events.size() == 4);

    assertThat(events).containsExactly("goodbye", "ended", "travelled to arena", "spawned new");
  }

  @Test
  void placedActorsStartAfreshAndALateCallMissesItsNamesake() {
    NetClient client = join();
    List<Prop> doors = new ArrayList<>();
    for (World side : List.of(world, client.world())) {
      doors.add(side.place("door", Prop.class));
      side.place("crate", Prop.class);
      side.onTravel(
          travel -> {
            doors.add(side.place("door", Prop.class));
            side.place("crate", Prop.class, crate -> crate.name = "crate");
          });
    }
    doors.get(0).name = "open";
    world.actors(Prop.class).get(1).destroy();
    settle();

    doors.get(1).serverSay("knock");
    world.travel("");
    settle();

    assertThat(doors.subList(0, 2)).allMatch(door -> door.ended == EndReason.TRAVEL);
    assertThat(namesAt(client)).containsExactly("", "crate");
    assertThat(doors.get(2).heard).isEmpty();
    assertThat(game.server().stats().dropped(DropCause.NO_ACTOR)).isEqualTo(1);
    doors.get(2).name = "ajar";
    doors.get(3).serverSay("knock again");
    settle();
    assertThat(doors.get(3).name).isEqualTo("ajar");
    assertThat(doors.get(2).heard).containsExactly("knock again");
  }

  @Test
  void leavingALevelOfUntouchedPlacedActorsCostsNothingForEach() {
    NetClient client = join();
    for (int i = 0; i < 1000; i++) {
      world.place("tree " + i, Prop.class);
      client.world().place("tree " + i, Prop.class);
    }
    settle();

    world.travel("desert");

    assertThat(bytesSentIn(10)).isLessThan(300);
    assertThat(namesAt(client)).isEmpty();
  }

  @Test
  void aViewPointIsForgottenButAPawnThatSurvivesStillSees() {
    NetClient spectator = join();
    NetClient driver = join();
    game.playerOf(spectator).setViewPoint(0, 0, 0);
    Prop car = spawnSurvivor("car", null);
    car.setNetPosition(0, 0, 0);
    game.playerOf(driver).possess(car);
    settle();
    assertThat(namesAt(spectator)).containsExactly("car");

    world.travel("arena");
    spawn("rock", null).setNetPosition(1, 0, 0);
    settle();

    assertThat(namesAt(spectator)).isEmpty();
    assertThat(namesAt(driver)).containsExactly("car", "rock");
  }

  @Test
  void anEndPlayCanNeitherSpawnNorTravelNorKeepAnOldActorAround() {
    Prop wavering = spawnSurvivor("wavering", null);
    spawn("bomb", null).onEnd = () -> spawn("debris", null);
    spawn("exit", null).onEnd = () -> world.travel("elsewhere");
    Prop newest = spawnSurvivor("newest", null);
    wavering.setSurvivesTravel(false);
    wavering.onEnd = () -> newest.setSurvivesTravel(false);

    List<Throwable> errors = game.takeErrors(() -> world.travel("arena"));

    assertThat(errors).hasSize(2);
    assertThat(errors.get(0)).hasMessageContaining("A travel is under way");
    assertThat(errors.get(1)).hasMessageContaining("EndReason.TRAVEL");
    assertThat(world.actors(Prop.class)).isEmpty();
    assertThat(world.level()).isEqualTo("arena");
  }

  @Test
  void aHandlerMayTravelWithCallsStillBehindIt() {
    NetClient client = join();
    world.onPlayerLoaded(
        player -> {
          if (world.level().equals("lobby")) {
            world.travel("arena");
          }
        });

    world.travel("lobby");
    settle();

    assertThat(client.world().level()).isEqualTo("arena");
    assertThat(game.playerOf(client).hasLoadedLevel()).isTrue();
  }

  @Test
  void misuseIsRefusedAndChangesNothing() {
    NetClient client = join();
    Prop prop = spawn("prop", null);

    assertThatIllegalStateException()
        .isThrownBy(() -> client.world().travel("arena"))
        .withMessageContaining("Only the server");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> world.travel("é".repeat(129)))
        .withMessageContaining("256 bytes");
    assertThatIllegalArgumentException().isThrownBy(() -> world.travel("\ud800"));
    assertThat(prop.isDestroyed()).isFalse();

    world.travel("é".repeat(128));
    settle();
    assertThat(client.world().level()).isEqualTo("é".repeat(128));
  }
}
