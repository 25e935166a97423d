package dev.ghostline.tests.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.WireName;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.Transfers;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.gameplay.match.GameMode;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.PlayerState;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.nio.file.FileSystem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves, travel, regions, a match, mods and kill-cams, two or three at a time on a bad line. */
class PersistentWorldTest {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Schema GAME =
      Schema.of(Chest.class, GameState.class, PlayerState.class, ReplayChannel.class);

  @NetClass
  @Saved
  static class Chest extends Actor {
    @Replicated int gold;
  }

  @NetClass
  static class Mode extends GameMode<GameState, PlayerState> {
    Mode() {
      super(GameState.class, PlayerState.class);
    }
  }

  @NetClass
  @Saved
  static class Season extends GameState {}

  @NetClass
  static class Summer extends Season {}

  @NetClass
  static class SummerMode extends GameMode<Summer, PlayerState> {
    SummerMode() {
      super(Summer.class, PlayerState.class);
    }
  }

  @NetClass
  @Saved
  abstract static class Career extends PlayerState {}

  @NetClass
  static class CareerMode extends GameMode<GameState, Career> {
    CareerMode() {
      super(GameState.class, Career.class);
    }
  }

  @NetClass
  @WireName("pets.Cat")
  static class OldCat extends Actor {
    @Replicated int age;
  }

  @NetClass
  @WireName("pets.Cat")
  static class Cat extends Actor {
    @Replicated String age = "";
  }

  @NetClass
  static class Boat extends Actor {}

  private final FileSystem disk = Jimfs.newFileSystem(Configuration.unix());
  private SimulatedGame game;
  private World world;
  private Autosave autosave;

  /** Starts a server from the saves that there are. One that is still running counts as crashed. */
  private void start(Schema schema) {
    game =
        new SimulatedGame(
            new SimulatedNetwork(1),
            schema,
            server ->
                server.preLogin(
                    login ->
                        CompletableFuture.completedFuture(
                            Admission.admit().withIdentity(login.text()))));
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(40)).withLoss(0.05));
    world = game.server().world();
    Saves.setExecutor(world, Runnable::run);
    PlayerSaves.keep(world, PlayerStore.inDirectory(disk.getPath("players")));
    autosave = Autosave.open(world, disk.getPath("saves"), Duration.ofMinutes(1), 2);
  }

  private NetClient join(Schema schema) {
    return game.awaitJoin(
        game.connect(NetClient.builder(schema).login("Ann"), game.network().open()));
  }

  private PlayerController joinAnn() {
    return game.playerOf(join(GAME));
  }

  private void leave(PlayerController player) {
    player.kick("bye");
    game.runUntil(player::isDestroyed);
  }

  @Test
  void aTravelFromTheLastOnLeaveDoesNotCostTheClosingSave() {
    start(GAME);
    world.spawn(Chest.class, joinAnn()).gold = 1;
    world.spawn(Chest.class).gold = 2;
    game.server().onLeave((player, reason) -> world.travel("lobby"));
    assertThat(game.takeErrors(game::close)).isEmpty();

    start(GAME);
    joinAnn();
    assertThat(world.actors(Chest.class)).extracting(chest -> chest.gold).containsExactly(2, 1);
  }

  @Test
  void whatACloseCutsShortFails() {
    start(GAME);
    Transfers transfers = Transfers.open(game.server(), Claims.inMemory(), new byte[32]);
    CompletableFuture<Boolean> underWay = transfers.release("Ann", true);
    CompletableFuture<Void> inTime = autosave.saveSoon();
    game.close();

    assertThat(inTime).isCompleted();
    for (CompletableFuture<?> late :
        List.of(underWay, transfers.release("Bob", true), autosave.saveSoon())) {
      assertThatThrownBy(() -> late.getNow(null)).hasMessageContaining("has closed");
    }
  }

  @Test
  void whatAPlayerStateOwnsLeavesAndReturnsWithItsPlayer() {
    start(GAME);
    Mode mode = world.spawnLocal(Mode.class);
    PlayerController ann = joinAnn();
    world.spawn(Chest.class, mode.playerOf(ann));
    leave(ann);
    assertThat(world.actors(Chest.class)).isEmpty();
    assertThat(world.actors(PlayerState.class)).isEmpty();
    assertThat(mode.game().players()).isEmpty();

    PlayerController back = joinAnn();
    assertThat(world.actors(Chest.class)).extracting(Actor::owningPlayer).containsExactly(back);
  }

  @Test
  void aModeRefusesStatesThatARestoreWouldDouble() {
    start(GAME);
    assertThatThrownBy(() -> world.spawnLocal(SummerMode.class))
        .hasMessageContaining("Summer cannot be @Saved");
    assertThatThrownBy(() -> world.spawnLocal(CareerMode.class))
        .hasMessageContaining("Career cannot be @Saved");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPlacedActorLosesAnOwnerWhoLeftWhileItWasNotLoaded(boolean crashes) {
    start(GAME);
    PlayerController ann = joinAnn();
    Chest bag = world.spawn(Chest.class, ann);
    world.place("hers", Chest.class).setOwner(ann);
    world.place("the bag's", Chest.class).setOwner(bag);
    world.unload(world.actors(Chest.class).subList(1, 3));
    List<Chest> region = placeRegion();
    assertThat(region).extracting(Actor::owner).containsExactly(ann, bag);
    world.unload(region);

    if (crashes) {
      autosave.saveNow().join();
      start(GAME);
    } else {
      leave(ann);
    }
    joinAnn();
    assertThat(placeRegion()).extracting(Actor::owner).containsOnlyNulls();
  }

  private List<Chest> placeRegion() {
    return List.of(world.place("hers", Chest.class), world.place("the bag's", Chest.class));
  }

  @Test
  void aClipLeavesOutAModOfWhichTheClientHasAnotherVersion() {
    Schema shared = GAME.withMod("boats", Boat.class);
    Schema own = shared.withMod("pets", OldCat.class);
    start(shared.withMod("pets", Cat.class));
    ReplayBuffer buffer = ReplayBuffer.start(game.server(), SECOND);
    List.of(Chest.class, Boat.class, Cat.class).forEach(world::spawn);
    NetClient client = join(own);
    List<Replay> clips = new ArrayList<>();
    ReplayChannel.onReplay(client, Replay.builder(own), clips::add);
    buffer.sendClip(game.playerOf(client), Perspective.overview(), Duration.ZERO, SECOND);
    game.runUntil(() -> !clips.isEmpty() && clips.get(0).isWhole());

    try (Replay clip = clips.get(0)) {
      clip.advance(SECOND);
      assertThat(clip.world().actors(Actor.class))
          .hasExactlyElementsOfTypes(Chest.class, Boat.class);
    }
  }
}
