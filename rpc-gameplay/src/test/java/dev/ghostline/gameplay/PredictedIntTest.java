package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.testing.SimulatedGame;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PredictedIntTest {
  private static final Schema SCHEMA =
      Schema.of(Gun.class, CarelessCrate.class, PredictedInt.class);

  @NetClass
  abstract static class Gun extends Actor {
    final PredictedInt ammo = addComponent(PredictedInt.class);
    boolean jammed;
    boolean firesWhenPickedUp;

    Gun() {
      ammo.setRange(0, 1000);
      ammo.set(1000);
    }

    @Override
    protected void onOwnerChanged() {
      if (firesWhenPickedUp && isLocallyOwned()) {
        fire();
      }
    }

    void fire() {
      serverFire(ammo.predict(-1));
    }

    @Server(reliable = true, withValidation = false)
    abstract void serverFire(int request);

    void serverFire_Implementation(int request) {
      ammo.answer(request, jammed ? 0 : -1);
    }
  }

  /** Does on every side what only the server may. */
  @NetClass
  static class CarelessCrate extends Actor {
    final PredictedInt stock = addComponent(PredictedInt.class);

    @Override
    protected void beginPlay() {
      stock.set(5);
    }
  }

  private final SimulatedGame game = Lines.game(1, Lines.BAD, SCHEMA);
  private final NetClient client = Lines.join(game, SCHEMA);
  private final Gun gun = game.server().world().spawn(Gun.class, game.playerOf(client));
  private final Gun mine = Lines.awaitCopy(game, gun, client);

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void itDropsAtOnceAndNeverJumpsBack() {
    Random random = new Random(1);
    int expected = 1000;
    for (int tick = 0; tick < 1200; tick++) {
      if (tick < 1000 && random.nextInt(3) > 0) {
        mine.fire();
        expected--;
      }
      game.network().setFaults(tick >= 300 && tick < 540 ? Lines.BAD.withLoss(1) : Lines.BAD);
      assertThat(mine.ammo.get()).isEqualTo(expected);
      game.step();
    }
    assertThat(gun.ammo.get()).isEqualTo(expected);
  }

  @Test
  void aRefusalGivesItBack() {
    gun.jammed = true;
    mine.fire();
    assertThat(mine.ammo.get()).isEqualTo(999);

    run(game, 0.6);

    assertThat(mine.ammo.get()).isEqualTo(1000);
  }

  @Test
  void theServersOwnChangeCombinesWithRequestsInFlight() {
    int request = mine.ammo.predict(-1);
    gun.ammo.set(50);
    run(game, 0.5);
    assertThat(mine.ammo.get()).isEqualTo(49);

    gun.ammo.answer(request, -1);

    run(game, 2, () -> assertThat(mine.ammo.get()).isEqualTo(49));
  }

  @Test
  void answersMayComeInAnyOrder() {
    int shot = mine.ammo.predict(-10);
    int reload = mine.ammo.predict(3);
    int another = mine.ammo.predict(-1);

    for (int[] answer : new int[][] {{another, -1}, {shot, -10}, {reload, 3}}) {
      gun.ammo.answer(answer[0], answer[1]);
      run(game, 0.25, () -> assertThat(mine.ammo.get()).isEqualTo(992));
    }
    assertThat(gun.ammo.get()).isEqualTo(992);
  }

  @Test
  void aRequestThatNeverArrivesIsGivenUp() {
    mine.ammo.predict(-5);
    mine.fire();
    run(game, 0.9);
    assertThat(mine.ammo.get()).isEqualTo(994);

    run(game, 1);

    assertThat(mine.ammo.get()).isEqualTo(999);
  }

  @Test
  void itStaysWithinItsRange() {
    mine.ammo.predict(Integer.MIN_VALUE);
    gun.ammo.add(Integer.MAX_VALUE);

    assertThat(mine.ammo.get()).isZero();
    assertThat(gun.ammo.get()).isEqualTo(1000);
  }

  @Test
  void aChangeOfOwnerResetsWhatWasInFlight() {
    NetClient other = Lines.join(game, SCHEMA);
    Gun theirs = Lines.awaitCopy(game, gun, other);
    for (int i = 0; i < 20; i++) {
      mine.fire();
    }
    game.runUntil(() -> gun.ammo.get() == 980);
    mine.fire();

    gun.setOwner(game.playerOf(other));
    game.runUntil(theirs::isLocallyOwned);
    assertThat(theirs.ammo.get()).isEqualTo(980);
    theirs.fire();
    run(game, 1, () -> assertThat(theirs.ammo.get()).isEqualTo(979));
    assertThat(mine.ammo.get()).as("the old owner no longer sees it").isZero();

    gun.setOwner(game.playerOf(client));
    game.runUntil(mine::isLocallyOwned);
    assertThat(mine.ammo.get()).isEqualTo(979);
    mine.fire();
    run(game, 2, () -> assertThat(mine.ammo.get()).isEqualTo(978));
  }

  @Test
  void othersSeeItOnlyIfAskedAndCannotChangeIt() {
    Gun theirs = Lines.awaitCopy(game, gun, Lines.join(game, SCHEMA));
    gun.fire();
    run(game, 1);
    assertThat(theirs.ammo.get()).isZero();

    gun.ammo.setVisibleToAll(true);
    run(game, 1);

    assertThat(theirs.ammo.get()).isEqualTo(999);
    assertThatThrownBy(theirs::fire).hasMessageStartingWith("Only the owner of Gun");
    assertThatThrownBy(() -> mine.ammo.set(5)).hasMessageStartingWith("Only the server may set");
  }

  @Test
  void aPredictionFromTheNewOwnersHookCounts() {
    NetClient other = Lines.join(game, SCHEMA);
    Gun theirs = Lines.awaitCopy(game, gun, other);
    theirs.firesWhenPickedUp = true;

    gun.setOwner(game.playerOf(other));
    game.runUntil(theirs::isLocallyOwned);

    run(game, 1, () -> assertThat(theirs.ammo.get()).isEqualTo(999));
  }

  @Test
  void settingsMadeOnAClientLeaveTheServersCountAlone() {
    gun.ammo.setVisibleToAll(true);
    Gun theirs = Lines.awaitCopy(game, gun, Lines.join(game, SCHEMA));
    gun.ammo.set(7);
    run(game, 1);

    theirs.ammo.setVisibleToAll(true);
    theirs.ammo.setRange(0, 40);

    assertThat(theirs.ammo.get()).isEqualTo(7);
  }

  @Test
  void aClientCannotSetItFromItsActorsBeginPlay() {
    CarelessCrate crate = game.server().world().spawn(CarelessCrate.class, game.playerOf(client));
    crate.stock.set(2);

    assertThat(game.takeErrors(() -> run(game, 1))).hasSize(1);

    assertThat(game.copyOf(crate, client).stock.get()).isEqualTo(2);
  }
}
