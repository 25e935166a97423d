package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.archive.Mark;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.replay.Cast.Diary;
import dev.ghostline.archive.replay.Cast.Door;
import dev.ghostline.archive.replay.Cast.Gadget;
import dev.ghostline.archive.replay.Cast.Hero;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.net.Limits;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class PlaybackTest extends Studio {
  private void story() {
    Hero ann = spawn("ann", null);
    game.step();
    ann.health = 70;
    ann.shout("ouch");
    ann.flash("red");
    game.step();
    Hero bob = spawn("bob", ann);
    bob.shout("hello");
    bob.health = 1;
    bob.destroy();
    spawn("unseen", null).destroy();
    game.step();
    ann.health = 5;
    ann.tearOff();
    steps(3);
  }

  @Test
  void hooksRunAsTheyDidOnAClient() {
    NetClient client = game.join();
    record(this::story);

    List<String> seen = Diary.take(client.world());
    assertThat(seen)
        .contains("ann shouts ouch at 70", "bob ends DESTROYED at 1", "ann is torn off");
    assertThat(playToTheEnd(open())).isEqualTo(seen);
  }

  @Test
  void aServerWithNoPlayersIsRecordedAllTheSame() {
    record(this::story);

    assertThat(playToTheEnd(open()))
        .containsSubsequence(
            "ann 100 to 70", "ann shouts ouch at 70", "bob shouts hello at 1", "ann 70 to 5");
  }

  @Test
  void aClientRecordsWhatItWasSentAndNotWhatItWrote() {
    NetClient client = game.connect();
    Recorder recorder = Recorder.start(client, file);
    game.awaitJoin(client);
    Hero own = spawn("own", game.playerOf(client));
    own.ownSecret = "mine";
    spawn("other", null).ownSecret = "theirs";
    game.step();
    game.copyOf(own, client).health = -1;
    own.whisper("psst");
    var unused = own.ask(7);
    story();
    recorder.close();

    Replay replay = open();
    assertThat(playToTheEnd(replay)).isEqualTo(Diary.take(client.world()).stream().toList());
    assertThat(heroOf(replay, "own").isLocallyOwned()).isTrue();
    assertThat(heroOf(replay, "own").health).isEqualTo(100);
    assertThat(heroOf(replay, "own").ownSecret).isEqualTo("mine");
    assertThat(heroOf(replay, "other").ownSecret).isEmpty();
  }

  @Test
  void aRecorderTakesNoPlaceAndPlayersGetTheSameBytes() {
    assertThat(trafficOf(true)).isEqualTo(trafficOf(false));
  }

  /**
   * With actors that nobody sees at first: a slow one, and a dormant one that changes unflushed.
   */
  private List<Object> trafficOf(boolean recorded) {
    restartWith(server -> server.plaintext().limits(Limits.builder().players(1).build()));
    Recorder recorder =
        recorded ? Recorder.start(game.server(), file, Perspective.overview()) : null;
    Hero slow = spawn("slow", null);
    Hero asleep = spawn("asleep", null);
    slow.setUpdateFrequency(3);
    asleep.setDormant(true);
    world.afterTick(() -> slow.health++);
    steps(7);
    asleep.health = 3;
    NetClient client =
        game.connect(NetClient.builder(Cast.SCHEMA).plaintext(), game.network().open());
    game.awaitJoin(client);
    story();
    steps(100);
    if (recorder != null) {
      recorder.close();
    }
    return List.of(
        game.server().players().size(),
        game.server().stats().bytesSent(),
        Diary.take(client.world()));
  }

  @Test
  void itPausesStepsAndPlaysAtAnySpeed() {
    Hero ann = spawn("ann", null);
    world.afterTick(() -> ann.health++);
    record(() -> steps(99));
    Replay replay = open();
    assertThat(replay.length()).isEqualTo(Duration.ofSeconds(2));
    assertThat(replay.world().actors(Actor.class)).isEmpty();

    replay.advance(Duration.ZERO);
    Hero shown = heroOf(replay, "ann");
    assertThat(shown.health).isEqualTo(101);
    replay.setPaused(true);
    replay.advance(Duration.ofSeconds(1));
    assertThat(shown.health).isEqualTo(101);
    assertThat(replay.step()).isTrue();
    assertThat(shown.health).isEqualTo(102);
    replay.setPaused(false);
    replay.setSpeed(0.1);
    replay.advance(Duration.ofMillis(200));
    assertThat(shown.health).isEqualTo(103);
    replay.setSpeed(1e30);
    Diary.take(replay.world());
    replay.advance(Duration.ofDays(100_000_000));

    assertThat(Diary.take(replay.world())).hasSize(98).endsWith("ann 200 to 201");
    assertThat(replay.position()).isEqualTo(replay.length());
    assertThat(replay.step()).isFalse();
    assertThatThrownBy(() -> replay.setSpeed(Double.NaN))
        .hasMessageContaining("speed must be positive");
    assertThatThrownBy(() -> replay.advance(TICK.negated())).hasMessageContaining("use seek");
  }

  @Test
  void aSeekFiresNoCallThatItPassesAndLosesNoneAhead() {
    Hero ann = spawn("ann", null);
    Recorder recorder = Recorder.start(game.server(), file);
    for (int tick = 0; tick < 1000; tick++) {
      ann.shout("" + tick);
      game.step();
    }
    recorder.close();
    Replay replay = open();

    for (int tick : new int[] {700, 250, 251, 998, 3}) {
      replay.seek(TICK.multipliedBy(tick));
      assertThat(Diary.take(replay.world())).noneMatch(line -> line.contains("shouts"));
      replay.advance(TICK);
      assertThat(Diary.take(replay.world()))
          .containsExactly("ann shouts " + (tick + 1) + " at 100");
    }
    replay.seek(Duration.ofSeconds(-5));
    assertThat(playToTheEnd(replay))
        .hasSize(1002)
        .startsWith("ann ends TRAVEL at 100", "ann begins", "ann shouts 0 at 100");
  }

  @Test
  void marksNameTheirMoments() {
    Recorder recorder = Recorder.start(game.server(), file);
    steps(10);
    recorder.mark("first blood");
    steps(20);
    recorder.mark("\"the end\" \u2620");
    assertThatThrownBy(() -> recorder.mark("x".repeat(257)))
        .hasMessageContaining("at most 256 bytes");
    recorder.close();
    recorder.mark("too late");

    assertThat(open().marks())
        .containsExactly(
            new Mark("first blood", TICK.multipliedBy(10)),
            new Mark("\"the end\" \u2620", TICK.multipliedBy(29)));
  }

  @Test
  void itFollowsAnyPlayerAndNeitherSamplesInputNorSends() {
    NetClient client = game.join();
    Cast.Pilot first = (Cast.Pilot) game.playerOf(client);
    PlayerController second = game.playerOf(game.join());
    first.password = "hunter2";
    Hero ann = spawn("ann", first);
    Hero bob = spawn("bob", second);
    first.possess(
        world.spawn(Cast.Drone.class, null, drone -> drone.addComponent(Cast.Legs.class)));
    record(
        () -> {
          ann.whisper("left");
          bob.whisper("right");
          steps(50);
        });
    assertThat(Diary.take(client.world())).contains("samples input");
    Replay replay = open();
    assertThat(playToTheEnd(replay)).containsExactly("ann begins", "bob begins");
    assertThat(replay.world().actors(PlayerController.class)).isEmpty();
    assertThat(replay.players()).containsExactly(first.netId(), second.netId());

    replay.follow(replay.playerOf(heroOf(replay, "ann")));
    replay.seek(Duration.ZERO);

    assertThat(playToTheEnd(replay))
        .contains("ann hears left")
        .doesNotContain("bob hears right", "samples input");
    Cast.Pilot followed = (Cast.Pilot) heroOf(replay, "ann").owningPlayer();
    assertThat(followed.password).isEqualTo("hunter2");
    assertThat(((Cast.Drone) followed.pawn()).transform.position().x()).isGreaterThan(0.5f);
    assertThat(heroOf(replay, "bob").isLocallyOwned()).isFalse();
    assertThat(replay.world().isInputTick()).isFalse();
    heroOf(replay, "ann").order(1);
    assertThat(heroOf(replay, "ann").health).isEqualTo(100);

    replay.follow(second.netId());
    assertThat(replay.world().actors(PlayerController.class))
        .extracting(Actor::netId)
        .containsExactly(second.netId());
    assertThat(heroOf(replay, "bob").isLocallyOwned()).isTrue();
  }

  @Test
  void aFollowedPlayerMayJoinAndLeaveOnTheWay() {
    long[] player = {0};
    record(
        () -> {
          NetClient client = game.join();
          player[0] = game.playerOf(client).netId();
          spawn("ann", game.playerOf(client)).whisper("hi");
          steps(5);
          client.close();
          steps(5);
        });
    Replay replay = open();
    replay.follow(player[0]);

    assertThat(playToTheEnd(replay))
        .containsExactly("ann begins", "ann hears hi", "ann ends DESTROYED at 100");
    assertThat(replay.world().actors(Actor.class)).isEmpty();
  }

  @Test
  void placedActorsOutliveASeekAndDestroyedOnesArePlacedAgain() {
    Door north = Door.place(world, "north");
    Door south = Door.place(world, "south");
    Door.place(world, "ruin").destroy();
    record(
        () -> {
          north.angle = 90;
          north.addComponent(Gadget.class);
          south.destroy();
        });
    Replay replay = open();
    World shown = replay.world();
    Door kept = Door.place(shown, "north");
    Door.place(shown, "south");
    Door.place(shown, "ruin");

    for (int round = 0; round < 2; round++) {
      assertThat(playToTheEnd(replay)).containsExactly("door at 90");
      assertThat(shown.actors(Door.class)).containsExactly(kept);
      assertThat(kept.components(Gadget.class)).hasSize(1);
      replay.seek(replay.length());
      assertThat(shown.actors(Door.class)).containsExactly(kept);
      assertThat(Diary.take(shown)).isEmpty();

      replay.seek(Duration.ZERO);
      assertThat(Diary.take(shown)).containsExactly("door at 0");
      assertThat(shown.actors(Door.class))
          .extracting(door -> door.mesh)
          .containsExactly("north.obj", "south.obj");
      assertThat(kept.components(Gadget.class)).isEmpty();
    }
  }

  @Test
  void itTravelsAndWaitsForEachLevelInBothDirections() {
    Door.place(world, "lobby");
    Hero ann = spawn("ann", null);
    ann.setSurvivesTravel(true);
    spawn("bob", null);
    record(
        () -> {
          steps(5);
          world.travel("arena");
          Door.place(world, "gate").angle = 45;
          steps(5);
        });
    Replay replay = open();
    World shown = replay.world();
    Door.place(shown, "lobby");
    List<String> levels = new ArrayList<>();
    CompletableFuture<Void> loading = new CompletableFuture<>();
    shown.onTravel(
        travel -> {
          levels.add(travel.level());
          if (travel.level().equals("arena")) {
            travel.waitFor(loading, unused -> Door.place(shown, "gate"));
          }
        });

    assertThat(playToTheEnd(replay))
        .containsExactly("ann begins", "bob begins", "bob ends TRAVEL at 100");
    assertThat(replay.position()).isLessThan(replay.length());
    loading.complete(null);
    assertThat(playToTheEnd(replay)).containsExactly("door at 45");
    assertThat(shown.actors(Door.class)).extracting(door -> door.mesh).containsExactly("gate.obj");

    replay.seek(Duration.ZERO);
    assertThat(shown.actors(Door.class)).extracting(door -> door.mesh).containsExactly("lobby.obj");
    replay.seek(replay.length());
    replay.advance(Duration.ZERO);
    assertThat(shown.actors(Door.class))
        .extracting(door -> door.mesh + door.angle)
        .containsExactly("gate.obj45");
    assertThat(levels).containsExactly("arena", "", "arena");
  }

  @Test
  void aLevelThatCannotBeLoadedEndsItWithTheCause() {
    record(() -> world.travel("arena"));
    try (Replay replay = Replay.open(Cast.SCHEMA, file)) {
      List<Throwable> errors = new ArrayList<>();
      replay.onError(errors::add);
      replay
          .world()
          .onTravel(
              travel -> travel.waitFor(CompletableFuture.failedFuture(new IOException("no map"))));

      assertThatThrownBy(() -> playToTheEnd(replay))
          .isInstanceOf(ArchiveException.class)
          .hasMessageContaining("could not load the level \"arena\"");
      assertThat(errors).singleElement().hasToString("java.io.IOException: no map");
    }
  }

  @Test
  void aSeekEndsTheLocalActorsOfThePastButNotThoseOfTheLevel() {
    record(() -> spawn("ann", null).tearOff());
    Replay replay = open();
    Hero camera = replay.world().spawnLocal(Hero.class);
    playToTheEnd(replay);
    replay.world().spawnLocal(Hero.class);
    assertThat(replay.world().actors(Hero.class)).hasSize(3);

    replay.seek(Duration.ZERO);

    assertThat(replay.world().actors(Hero.class)).containsExactly(camera);
  }

  @Test
  void aHookMayCloseItButNotMoveIt() {
    record(this::story);
    Replay replay = Replay.open(Cast.SCHEMA, file);
    replay.world().onSpawn(Hero.class, hero -> replay.seek(Duration.ZERO));
    List<Throwable> errors = new ArrayList<>();
    replay.onError(errors::add);
    replay.world().onSpawn(Hero.class, hero -> replay.close());

    replay.advance(replay.length());

    assertThat(errors)
        .singleElement()
        .extracting(Throwable::getMessage)
        .asString()
        .contains("A hook tried to move");
    assertThat(Diary.take(replay.world()))
        .containsExactly("ann begins", "ann ends DISCONNECTED at 100");
    assertThatThrownBy(replay::step).hasMessageContaining("is closed");
  }

  @Test
  void closingTheServerLeavesAWholeFileWithItsActorsInIt() {
    spawn("ann", null);
    Recorder recorder = Recorder.start(game.server(), file);
    steps(3);
    game.server().close();
    assertThat(recorder.isRecording()).isFalse();
    recorder.close();

    Replay replay = open();
    assertThat(replay.isWhole()).isTrue();
    assertThat(playToTheEnd(replay)).containsExactly("ann begins");
  }

  @Test
  void aRecordingOfNoTicksIsWhole() {
    Recorder.start(game.server(), file).close();

    assertThat(open().length()).isZero();
    assertThat(open().isWhole()).isTrue();
  }
}
