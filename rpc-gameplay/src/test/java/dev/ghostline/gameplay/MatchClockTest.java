package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.match.GameMode;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.MatchClock;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.gameplay.match.PlayerState;
import dev.ghostline.testing.SimulatedGame;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MatchClockTest {
  private static final Schema SCHEMA = Schema.of(GameState.class, PlayerState.class);

  @NetClass
  static class Rules extends GameMode<GameState, PlayerState> {
    Rules() {
      super(GameState.class, PlayerState.class);
      setDuration(Phase.WARM_UP, 0);
      setDuration(Phase.IN_PROGRESS, 5);
    }
  }

  private final SimulatedGame game = Lines.game(1, Lines.BAD, SCHEMA);
  private final Rules rules = game.server().world().spawnLocal(Rules.class);
  private final NetClient client = Lines.join(game, SCHEMA);
  private final GameState state = rules.game();
  private final MatchClock clock = MatchClock.of(state);

  @BeforeEach
  void begin() {
    game.runUntil(() -> state.phase() == Phase.IN_PROGRESS);
    run(game, 1);
  }

  @AfterEach
  void close() {
    game.close();
  }

  private GameState stateOf(NetClient player) {
    return Lines.awaitCopy(game, state, player);
  }

  @Test
  void aGameThatPausesWithTicksOfNoLengthKeepsItsTime() {
    double left = state.timeLeft();
    clock.setPaused(true);
    game.setStalled(game.server(), true);
    run(
        game,
        10,
        () -> {
          game.server().receive();
          game.server().tickActors(0);
          game.server().send();
        });
    game.setStalled(game.server(), false);

    assertThat(state.phase()).isEqualTo(Phase.IN_PROGRESS);
    assertThat(state.timeLeft()).isCloseTo(left, within(1e-9));
    assertThat(MatchClock.of(stateOf(client)).isPaused()).isTrue();
    assertThat(stateOf(client).timeLeft()).isEqualTo(state.timeLeft());

    clock.setPaused(false);
    run(game, 1);

    assertThat(state.timeLeft()).isCloseTo(left - 1, within(0.04));
    assertThat(stateOf(client).timeLeft()).isCloseTo(state.timeLeft(), within(0.01));
    game.runUntil(() -> state.phase() == Phase.COOL_DOWN);
  }

  @Test
  void aPlayerWhoJoinsInAPauseSeesItStand() {
    double left = state.timeLeft();
    clock.setPaused(true);
    run(game, 1);
    clock.setPaused(true);

    GameState late = stateOf(Lines.join(game, SCHEMA));

    assertThat(MatchClock.of(late).isPaused()).isTrue();
    assertThat(late.timeLeft()).isEqualTo(state.timeLeft()).isCloseTo(left, within(1e-9));
  }

  @Test
  void onlyTheGameEndsAPhaseInAPause() {
    clock.setPaused(true);
    run(game, 1);
    rules.setTimeLeft(0);
    run(game, 1);
    assertThat(state.phase()).isEqualTo(Phase.IN_PROGRESS);

    rules.advance();
    run(game, 1);
    assertThat(state.phase()).isEqualTo(Phase.COOL_DOWN);
    assertThat(state.timeLeft()).isCloseTo(10, within(1e-9));

    rules.setTimeLeft(Double.POSITIVE_INFINITY);
    clock.setPaused(false);
    assertThat(state.timeLeft()).isInfinite();
  }

  @Test
  void aClientCannotPause() {
    MatchClock theirs = MatchClock.of(stateOf(client));

    assertThatThrownBy(() -> theirs.setPaused(true))
        .hasMessageStartingWith("Only the server may pause");
  }
}
