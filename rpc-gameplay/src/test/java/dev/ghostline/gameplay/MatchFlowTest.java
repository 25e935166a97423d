package dev.ghostline.gameplay;

import static dev.ghostline.gameplay.Lines.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.match.GameMode;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.gameplay.match.PlayerState;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MatchFlowTest {
  private static final Schema SCHEMA =
      Schema.of(Board.class, PlayerState.class, Pawn.class, Plan.class);

  @NetClass
  static class Pawn extends Actor {}

  @NetClass
  static class Plan extends Actor {
    Plan() {
      setGroup("red");
    }
  }

  @NetClass
  static class Board extends GameState {
    final List<Phase> heard = new ArrayList<>();

    @Override
    protected void onPhaseChanged() {
      heard.add(phase());
    }
  }

  @NetClass
  static class Rules extends GameMode<Board, PlayerState> {
    final List<String> log = new ArrayList<>();
    String nextLevel;
    Consumer<PlayerState> onLeft = player -> {};

    Rules() {
      super(Board.class, PlayerState.class);
      setDuration(Phase.WARM_UP, 2);
      setDuration(Phase.IN_PROGRESS, 30);
      setDuration(Phase.COOL_DOWN, 3);
    }

    @Override
    protected void onPhase(Phase phase) {
      log.add(phase.name());
    }

    @Override
    protected void onFinished() {
      if (nextLevel == null) {
        super.onFinished();
      } else {
        world().travel(nextLevel);
      }
    }

    @Override
    protected void onPlayerJoined(PlayerState player) {
      log.add("joined " + player.number());
    }

    @Override
    protected void onPlayerReady(PlayerState player) {
      log.add("ready " + player.number());
      player.controller().possess(spawn(Pawn.class, null, pawn -> {}));
    }

    @Override
    protected void onPlayerLeft(PlayerState player) {
      log.add("left " + player.number() + " with " + player.score());
      onLeft.accept(player);
    }
  }

  private SimulatedGame game = Lines.game(1, Lines.BAD, SCHEMA);
  private World world = game.server().world();

  @AfterEach
  void close() {
    game.close();
  }

  private Rules restartWith(SimulatedGame next) {
    game.close();
    game = next;
    world = game.server().world();
    return world.spawnLocal(Rules.class);
  }

  private Rules restartWithRejoins() {
    return restartWith(
        new SimulatedGame(
            new SimulatedNetwork(1), SCHEMA, server -> server.rejoinGrace(Duration.ofSeconds(30))));
  }

  private static Board boardOf(NetClient client) {
    assertThat(client.world().actors(Board.class)).hasSize(1);
    return client.world().actors(Board.class).get(0);
  }

  private double secondsUntil(Rules rules, Phase phase) {
    return (double) game.runUntil(() -> rules.game().phase() == phase).toMillis() / 1000;
  }

  @Test
  void aModeWithoutAScopeLeavesAnActorInItsOwnGroup() {
    Rules rules = world.spawnLocal(Rules.class);
    NetClient red = Lines.join(game, SCHEMA);
    NetClient blue = Lines.join(game, SCHEMA);
    game.playerOf(red).joinGroup("red");
    rules.spawn(Plan.class, null, plan -> {});
    run(game, 2);
    assertThat(red.world().actors(Plan.class)).hasSize(1);
    assertThat(blue.world().actors(Plan.class)).isEmpty();
  }

  @Test
  void aLeaversStateEndsBeforeTheirPawnAndWhatItOwnsGoesWithThem() {
    Rules rules = world.spawnLocal(Rules.class);
    NetClient client = Lines.join(game, SCHEMA);
    PlayerController player = game.playerOf(client);
    Pawn pawn = world.spawn(Pawn.class);
    player.possess(pawn);
    PlayerState state = rules.playerOf(player);
    Plan plan = world.spawn(Plan.class, state);
    assertThat(world.ownedBy(state)).containsExactly(plan);
    assertThat(world.ownedBy(player)).contains(state, pawn).doesNotContain(plan);
    assertThatThrownBy(() -> client.world().ownedBy(client.controller()))
        .isInstanceOf(IllegalStateException.class);
    List<Actor> lastPawns = new ArrayList<>();
    world.onDespawn(PlayerState.class, ended -> lastPawns.add(ended.pawn()));

    client.close();
    game.runUntil(() -> game.server().players().isEmpty());

    assertThat(lastPawns).containsExactly(pawn);
    assertThat(plan.isDestroyed()).isTrue();
  }

  @Test
  void aLeaversStateEndsEvenIfItHasLostItsOwner() {
    Rules rules = world.spawnLocal(Rules.class);
    rules.onLeft = state -> state.setOwner(null);
    Lines.join(game, SCHEMA).close();
    game.runUntil(() -> game.server().players().isEmpty());
    assertThat(world.actors(PlayerState.class)).isEmpty();
  }

  @Test
  void aMatchWaitsWarmsUpRunsCoolsDownAndRestarts() {
    Rules rules = world.spawnLocal(Rules.class, null, mode -> mode.setMinPlayers(2));
    NetClient client = Lines.join(game, SCHEMA);
    run(game, 5);
    assertThat(boardOf(client).phase()).isEqualTo(Phase.WAITING);
    assertThat(boardOf(client).timeLeft()).isInfinite();

    game.connect(NetClient.builder(SCHEMA).plaintext(), game.network().open());
    secondsUntil(rules, Phase.WARM_UP);
    PlayerState first = rules.players().get(0);
    first.addScore(5);
    assertThat(secondsUntil(rules, Phase.IN_PROGRESS)).isCloseTo(2, within(0.02));
    assertThat(first.score()).as("the warm-up does not count").isZero();
    first.addScore(3);
    assertThat(secondsUntil(rules, Phase.COOL_DOWN)).isCloseTo(30, within(0.02));
    assertThat(boardOf(client).localPlayer().score()).isEqualTo(3);
    assertThat(secondsUntil(rules, Phase.WARM_UP)).isCloseTo(3, within(0.02));
    run(game, 1);

    assertThat(boardOf(client).localPlayer().score()).isZero();
    assertThat(boardOf(client).heard)
        .containsExactly(Phase.WARM_UP, Phase.IN_PROGRESS, Phase.COOL_DOWN, Phase.WARM_UP);
    assertThat(client.world().actors(Rules.class)).isEmpty();
  }

  @Test
  void twoClientsCountdownsAgreeWithin20Ms() {
    double worst = 0;
    for (int seed = 1; seed <= 20; seed++) {
      Rules rules = restartWith(Lines.game(seed, Lines.BAD, SCHEMA));
      NetClient one = Lines.join(game, SCHEMA);
      NetClient other = Lines.join(game, SCHEMA);
      secondsUntil(rules, Phase.IN_PROGRESS);
      game.runUntil(() -> boardOf(one).heard.size() + boardOf(other).heard.size() == 4);
      Board a = boardOf(one);
      Board b = boardOf(other);
      while (rules.game().timeLeft() > 0.5) {
        game.step();
        worst = Math.max(worst, Math.abs(a.timeLeft() - b.timeLeft()));
      }
    }
    System.out.println("countdowns_differ_ms=" + worst * 1000);
    assertThat(worst).isLessThan(0.02);
  }

  @Test
  void aLateJoinerHasThePhaseAndTheTimeLeftBeforeTheirFirstTick() {
    Rules rules = restartWith(Lines.game(1, Lines.BAD.withLoss(0.2), SCHEMA));
    rules.setDuration(Phase.IN_PROGRESS, 3600);
    for (int i = 0; i < 2000; i++) {
      world.spawn(Pawn.class).setPriority(1000);
    }
    rules.advance();
    rules.advance();
    for (int join = 0; join < 30; join++) {
      if (join == 15) {
        world.travel("arena");
        rules.advance();
        rules.advance();
      }

      NetClient late = Lines.join(game, SCHEMA);

      assertThat(boardOf(late).phase()).isEqualTo(Phase.IN_PROGRESS);
      assertThat(boardOf(late).timeLeft()).isCloseTo(rules.game().timeLeft(), within(0.1));
      assertThat(boardOf(late).localPlayer().number()).isEqualTo(join + 1);
      late.close();
    }
  }

  @Test
  void everyoneSeesNamesScoresPingsAndPawns() {
    NetClient one = Lines.join(game, SCHEMA);
    Rules rules = world.spawnLocal(Rules.class);
    NetClient other = Lines.join(game, SCHEMA);
    secondsUntil(rules, Phase.IN_PROGRESS);
    Actor pawn = game.playerOf(other).pawn();
    rules.playerOf(pawn).setName("<b>Zoë</b>");
    rules.playerOf(pawn).addScore(2);
    run(game, 3);

    Board board = boardOf(one);
    assertThat(board.players())
        .extracting(PlayerState::name)
        .containsExactly("Player 1", "<b>Zoë</b>");
    assertThat(board.ranking(PlayerState.class))
        .extracting(PlayerState::score)
        .containsExactly(2, 0);
    assertThat(board.players()).allSatisfy(player -> assertThat(player.ping()).isBetween(120, 180));
    assertThat(board.playerOf(game.copyOf(pawn, one)).number()).isEqualTo(2);
    assertThatThrownBy(() -> board.localPlayer().addScore(1))
        .hasMessageStartingWith("Only the server");
    assertThatThrownBy(() -> rules.playerOf(pawn).setName("a\nb"))
        .hasMessageContaining("control character");
    assertThatThrownBy(() -> rules.playerOf(pawn).setName("a".repeat(65)))
        .hasMessageContaining("has 65");
  }

  @Test
  void aPlayerLeavesOnceThoughKickAndCloseCoincide() {
    Rules rules = world.spawnLocal(Rules.class);
    NetClient stays = Lines.join(game, SCHEMA);
    NetClient leaves = Lines.join(game, SCHEMA);
    secondsUntil(rules, Phase.IN_PROGRESS);
    rules.players().get(1).addScore(4);
    rules.log.clear();

    game.playerOf(leaves).kick();
    leaves.close();
    run(game, 2);

    assertThat(rules.log).containsExactly("left 2 with 4");
    assertThat(rules.players()).hasSize(1);
    assertThat(rules.game().players()).hasSize(1);
    assertThat(boardOf(stays).players()).containsExactly(boardOf(stays).localPlayer());
  }

  @Test
  void whatALeaverCarriesCanStillBeDropped() {
    Rules rules = world.spawnLocal(Rules.class);
    NetClient leaves = Lines.join(game, SCHEMA);
    Pawn flag = world.spawn(Pawn.class, rules.players().get(0).pawn());
    rules.onLeft =
        player -> {
          assertThat(player.pawn().isDestroyed()).isFalse();
          flag.setOwner(null);
        };

    game.playerOf(leaves).kick();
    run(game, 2);

    assertThat(world.actors(Pawn.class)).containsExactly(flag);
  }

  @Test
  void aMatchCrossesATravelAndWaitsForItsPlayersToLoad() {
    Rules rules = world.spawnLocal(Rules.class, null, mode -> mode.setMinPlayers(2));
    rules.nextLevel = "harbour";
    NetClient quick = Lines.join(game, SCHEMA);
    NetClient slow = Lines.join(game, SCHEMA);
    CompletableFuture<Void> loading = new CompletableFuture<>();
    slow.world().onTravel(travel -> travel.waitFor(loading));
    rules.players().get(1).setName("Slow");
    secondsUntil(rules, Phase.COOL_DOWN);
    Board board = boardOf(slow);
    rules.log.clear();

    run(game, 10);
    assertThat(board.phase()).isEqualTo(Phase.WAITING);
    assertThat(board.localPlayer().pawn()).isNull();
    loading.complete(null);
    run(game, 3);

    assertThat(rules.log)
        .containsExactly("WAITING", "ready 1", "ready 2", "WARM_UP", "IN_PROGRESS");
    assertThat(boardOf(slow)).isSameAs(board);
    assertThat(boardOf(quick).players())
        .extracting(PlayerState::name)
        .containsExactly("Player 1", "Slow");
    assertThat(quick.world().actors(Pawn.class)).hasSize(2);
  }

  @Test
  void oneServerHoldsMatchesThatDoNotSeeEachOther() {
    Rules red = world.spawnLocal(Rules.class, null, mode -> mode.scopeTo("red"));
    Rules blue = world.spawnLocal(Rules.class, null, mode -> mode.scopeTo("blue"));
    NetClient one = Lines.join(game, SCHEMA);
    NetClient other = Lines.join(game, SCHEMA);
    PlayerController mover = game.playerOf(other);
    red.add(game.playerOf(one));
    run(game, 3);
    assertThat(other.world().actors(Actor.class)).containsExactly(other.controller());
    blue.add(mover);
    run(game, 1);
    assertThat(boardOf(one).phase()).isEqualTo(Phase.IN_PROGRESS);
    assertThat(boardOf(other).phase()).isEqualTo(Phase.WARM_UP);
    assertThat(one.world().actors(PlayerState.class)).hasSize(1);
    assertThat(one.world().actors(Pawn.class)).hasSize(1);

    blue.remove(mover);
    red.add(mover);
    run(game, 1);
    assertThat(boardOf(other).phase()).isEqualTo(Phase.IN_PROGRESS);
    assertThat(boardOf(other).players()).hasSize(2);
    assertThat(blue.players()).isEmpty();

    red.destroy();
    run(game, 1);
    assertThat(one.world().actors(GameState.class)).isEmpty();
    assertThat(world.actors(PlayerState.class)).isEmpty();
    assertThat(mover.isInGroup("red")).isFalse();
  }

  @Test
  void aPlayerWhoRejoinsHasTheMatchAndTheirScoreBeforeTheirFirstTick() {
    Rules rules = restartWithRejoins();
    NetClient client = game.join();
    secondsUntil(rules, Phase.IN_PROGRESS);
    rules.players().get(0).addScore(7);
    game.transportOf(client).crash();
    for (int i = 0; i < 2000; i++) {
      world.spawn(Pawn.class).setPriority(1000);
    }

    NetClient back =
        game.awaitJoin(
            game.connect(
                NetClient.builder(SCHEMA).rejoin(client.rejoinToken()), game.network().open()));

    assertThat(boardOf(back).localPlayer().score()).isEqualTo(7);
    assertThat(rules.log).containsExactly("joined 1", "ready 1", "WARM_UP", "IN_PROGRESS");
  }

  @Test
  void aHostHearsWhatARemotePlayerDoes() {
    Rules rules = restartWith(new SimulatedGame(SCHEMA));
    rules.setMinPlayers(2);
    NetClient host = game.awaitJoin(game.add(game.server().connectLocal()));
    NetClient remote = game.join();
    secondsUntil(rules, Phase.IN_PROGRESS);

    rules.setTimeLeft(1);
    run(game, 2);

    assertThat(boardOf(host).heard)
        .containsExactly(Phase.WARM_UP, Phase.IN_PROGRESS, Phase.COOL_DOWN)
        .isEqualTo(boardOf(remote).heard);
  }

  @Test
  void aPlayerWhoIsAwayDoesNotCountTowardTheStart() {
    Rules rules = restartWithRejoins();
    rules.setMinPlayers(2);
    NetClient away = game.join();
    PlayerController player = game.playerOf(away);
    game.transportOf(away).crash();
    game.runUntil(() -> !player.isConnected());

    game.join();
    run(game, 1);
    assertThat(rules.game().phase()).isEqualTo(Phase.WAITING);

    game.connect(NetClient.builder(SCHEMA).rejoin(away.rejoinToken()), game.network().open());
    assertThat(secondsUntil(rules, Phase.WARM_UP)).isLessThan(1);
  }

  @Test
  void aNameHasNoLineBreakOfAnyKind() {
    Rules rules = world.spawnLocal(Rules.class);
    Lines.join(game, SCHEMA);

    for (String name : List.of("a\u0085b", "a\u2028b", "a\u2029b")) {
      assertThatThrownBy(() -> rules.players().get(0).setName(name))
          .hasMessageContaining("line break");
    }
  }
}
