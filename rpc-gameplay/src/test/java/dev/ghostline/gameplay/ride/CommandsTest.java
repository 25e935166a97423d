package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CommandsTest extends RideFixture {
  private static final Sailor.Move LEAP = new Sailor.Move(-1, false);

  private final Chest chest = Chest.spawn(world);
  private final Sailor sailor = sailorOf(ann, null, 0, 0);
  private final Sailor own = on(ann, sailor);

  @BeforeEach
  void settle() {
    run(1);
  }

  @Test
  void eachTakesEffectBeforeTheSameStepOnALossyLine() {
    game.network().setFaults(LOSSY);
    List<Integer> issuedAfter = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      issuedAfter.add(own.legs.steps.number());
      own.hands.issue(LEAP);
      run(0.1);
    }
    run(1);
    assertThat(sailor.hands.ranAfter).isEqualTo(issuedAfter);
    assertThat(List.of(sailor.legs.dueInOnInput, own.legs.dueInOnInput)).containsOnly(40);
    assertThat(own.legs.state().x()).isEqualTo(40);
    assertThat(own.legs.corrections()).isZero();
  }

  @Test
  void thoseThatMissTheirStepRunOnceLaterAndStallNothing() {
    int issuedAfter = own.legs.steps.number();
    for (int i = 0; i < 64; i++) {
      assertThat(own.hands.issue(LEAP)).isTrue();
    }
    assertThat(own.hands.issue(LEAP)).isFalse();
    sailor.legs.inputs.clear();
    run(2);
    assertThat(sailor.hands.ranAfter).hasSize(64).startsWith(issuedAfter).isSorted();
    assertThat(sailor.hands.ranAfter.get(63)).isGreaterThan(issuedAfter + 25);
    assertThat(sailor.legs.inputs).hasSizeBetween(119, 121);
    assertThat(own.legs.state().x()).isEqualTo(64);
    assertThat(own.hands.answers).hasSize(64).containsOnly(true);
  }

  @Test
  void anOutageLosesNone() {
    game.network().setFaults(STEADY.withLoss(1));
    own.hands.issue(new Sailor.Move(1, true));
    run(3);
    game.network().setFaults(STEADY);
    run(2);
    assertThat(sailor.hands.ran).hasSize(1);
    assertThat(own.bag).containsExactly(1);
  }

  @Test
  void theOwnerSeesAnOperationAtOnceAndARefusedOneIsRolledBack() {
    own.hands.issue(new Sailor.Move(1, true));
    own.hands.issue(new Sailor.Move(2, true));
    chest.tokens.remove(2);
    assertThat(own.stock().bag()).containsExactly(1, 2);
    run(
        1,
        () -> {
          assertThat(own.stock().bag()).contains(1);
          assertThat(own.stock().chest()).doesNotContain(1, 2);
        });
    assertThat(own.stock().bag()).containsExactly(1);
    assertThat(own.hands.answers).containsExactly(true, false);
    assertThat(own.hands.unanswered()).isEmpty();
  }

  @Test
  void aLostChangeHoldsUpThePawnOnNoOtherScreen() {
    game.network().setFaults(LOSSY);
    own.legs.input = new Sailor.Input(1, 0, false);
    Sailor watched = on(bob, sailor);
    run(1);
    for (int i = 0; i < 100; i++) {
      own.hands.issue(new Sailor.Move(0, i % 2 == 0));
      run(
          0.1,
          () -> {
            assertThat(world.serverTime() - watched.updateTime()).isLessThan(0.2);
            assertThat(own.stock().bag().contains(0)).isNotEqualTo(own.stock().chest().contains(0));
          });
    }
  }

  @Test
  void theyWorkWithoutAMovement() {
    sailor.legs.destroy();
    run(0.5);
    own.hands.issue(new Sailor.Move(3, true));
    run(0.2);
    assertThat(own.bag).containsExactly(3);
  }

  @Test
  void aNewOwnerInheritsNone() {
    own.hands.issue(new Sailor.Move(1, true));
    game.playerOf(bob).possess(sailor);
    run(1);
    assertThat(own.hands.answers).containsExactly(false);
    assertThatThrownBy(() -> own.hands.issue(LEAP)).hasMessageContaining("Only the owner");
    on(bob, sailor).hands.issue(new Sailor.Move(2, true));
    run(1);
    assertThat(sailor.bag).containsExactly(2);
  }

  @Test
  void anInvalidOneDisconnectsItsSender() {
    own.hands.issue(new Sailor.Move(Chest.TOKENS, true));
    run(1);
    assertThat(ann.isConnected()).isFalse();
    assertThat(sailor.hands.ran).isEmpty();
  }

  @Test
  void oneThatMakesACallIsStillAccepted() {
    sailor.hands.whenRun = () -> sailor.spawns.refuse(0, "any reliable call");
    own.hands.issue(new Sailor.Move(1, true));
    own.hands.issue(new Sailor.Move(1, true));
    run(1);

    assertThat(own.hands.answers).containsExactly(true, false);
  }

  @Test
  void allAreAnsweredWhenOneEndsTheActor() {
    sailor.hands.whenRun = sailor::destroy;
    own.hands.issue(LEAP);
    own.hands.issue(LEAP);
    run(1);

    assertThat(sailor.hands.ran).hasSize(1);
    assertThat(own.hands.answers).containsExactly(true, false);
    assertThat(own.hands.unanswered()).isEmpty();
  }

  @Test
  void hooksThatThrowCostNoOtherItsAnswer() {
    sailor.legs.destroy();
    run(1);
    Runnable fail =
        () -> {
          throw new IllegalStateException("no");
        };
    sailor.hands.whenRun = fail;
    own.hands.whenAnswered = fail;
    own.hands.issue(LEAP);
    own.hands.issue(LEAP);
    sailor.setUpdateFrequency(2);

    assertThat(game.takeErrors(() -> run(2))).isNotEmpty();
    assertThat(own.hands.answers).containsExactly(false, false);
  }

  @Test
  void aDormantActorAnswers() {
    sailor.legs.destroy();
    sailor.setDormant(true);
    run(1);
    own.hands.issue(new Sailor.Move(1, false));
    run(1);

    assertThat(own.hands.answers).containsExactly(false);
  }

  @Test
  void aStepMayNotIssueOne() {
    own.legs.whenStepping =
        () -> assertThatThrownBy(() -> own.hands.issue(LEAP)).hasMessageContaining("may not issue");
    run(0.1);

    assertThat(own.hands.unanswered()).isEmpty();
  }

  @Test
  void aClientThatRejoinsInheritsNone() {
    for (int i = 0; i < 64; i++) {
      own.hands.issue(LEAP);
    }
    game.runUntil(() -> sailor.hands.ran.size() > 32);
    Sailor again = on(rejoin(ann), sailor);

    again.hands.issue(new Sailor.Move(1, true));
    run(2);

    assertThat(again.hands.answers).containsExactly(true);
    assertThat(again.bag).containsExactly(1);
  }
}
