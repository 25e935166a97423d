package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetObserver;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.RpcException;
import dev.ghostline.net.TickPhase;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The game's own code throws an {@code Error} in the middle of the engine's work. */
class ThrowingCodeTest {
  /**
   * Whether the code that runs now is a client's. A record or a constructor has no world to ask.
   */
  private static final ThreadLocal<Boolean> ON_CLIENT = ThreadLocal.withInitial(() -> false);

  record Touchy(boolean refusedOnClient, boolean refusedOnServer) {
    Touchy {
      if (ON_CLIENT.get() ? refusedOnClient : refusedOnServer) {
        throw new AssertionError("touchy");
      }
    }
  }

  @NetClass
  abstract static class Oracle extends Actor {
    int runs;

    @Client(reliable = true)
    abstract CompletableFuture<Touchy> consult();

    @Client(reliable = true)
    abstract void tell(Touchy value);

    @Server(reliable = true)
    abstract void exhaust();

    Touchy consult_Implementation() {
      return new Touchy(false, true);
    }

    void tell_Implementation(Touchy value) {
      runs++;
    }

    void exhaust_Implementation() {
      runs++;
      throw new OutOfMemoryError("planted");
    }
  }

  @NetClass
  static class ShyController extends PlayerController {
    ShyController() {
      if (ON_CLIENT.get()) {
        throw new AssertionError("shy");
      }
    }
  }

  private static final Schema SCHEMA = Schema.of(Oracle.class, ShyController.class);

  private final SimulatedGame game = new SimulatedGame(SCHEMA);

  @AfterEach
  void close() {
    game.close();
  }

  private static void markItsTicks(NetClient client) {
    client.observe(
        new NetObserver() {
          @Override
          public void onPhase(TickPhase phase) {
            ON_CLIENT.set(phase != TickPhase.OUTSIDE);
          }
        });
  }

  private Oracle oracleFor(NetClient client) {
    markItsTicks(client);
    Oracle oracle = game.server().world().spawn(Oracle.class, game.playerOf(client));
    game.runUntil(() -> game.copyOf(oracle, client) != null);
    return oracle;
  }

  @Test
  void aReplyThatItsRecordRefusesFailsThatFutureAlone() {
    NetClient client = game.join();

    CompletableFuture<Touchy> answer = oracleFor(client).consult();
    game.run(Duration.ofSeconds(15));

    assertThatThrownBy(answer::join)
        .hasCauseInstanceOf(RpcException.class)
        .hasRootCauseMessage("touchy");
    assertThat(client.isConnected()).isTrue();
  }

  @Test
  void aCallThatItsRecordRefusesOnAClientIsReportedAndCounted() {
    NetClient client = game.join();
    Oracle oracle = oracleFor(client);
    oracle.tell(new Touchy(true, false));
    oracle.tell(new Touchy(false, false));

    assertThat(game.takeErrors(() -> game.run(Duration.ofSeconds(1)))).hasSize(1);

    assertThat(game.copyOf(oracle, client).runs).isOne();
    assertThat(client.stats().dropped(DropCause.BAD_ARGUMENT)).isOne();
  }

  @Test
  void anOutOfMemoryErrorLeavesTheTickOnceAllOfItIsDone() {
    NetClient client = game.join();
    Oracle oracle = oracleFor(client);
    List<String> ran = new ArrayList<>();
    game.copyOf(oracle, client).exhaust();
    game.step();
    oracle.after(
        0,
        () -> {
          ran.add("timer");
          throw new OutOfMemoryError("planted");
        });
    oracle.after(0, () -> ran.add("next timer"));

    assertThatThrownBy(game::step).isInstanceOf(OutOfMemoryError.class);
    game.run(Duration.ofSeconds(1));

    assertThat(oracle.runs).isOne();
    assertThat(ran).containsExactly("timer", "next timer");
  }

  @Test
  void aClientWhoseControllerCannotBeMadeDisconnects() {
    try (SimulatedGame shy =
        new SimulatedGame(
            new SimulatedNetwork(1), SCHEMA, server -> server.controller(ShyController.class))) {
      NetClient client = shy.connect();
      markItsTicks(client);
      List<Kind> heard = new ArrayList<>();
      client.onDisconnect(reason -> heard.add(reason.kind()));

      assertThat(shy.takeErrors(() -> shy.run(Duration.ofSeconds(1))))
          .extracting(Throwable::getMessage)
          .containsExactly("shy");

      assertThat(heard).containsExactly(Kind.LOAD_FAILED);
      assertThat(shy.server().players()).isEmpty();
    }
  }

  @Test
  void aGroupWhoseKeyThrowsHidesItsActorsAndTheTickGoesOn() {
    boolean[] broken = {false};
    Object key =
        new Object() {
          @Override
          public int hashCode() {
            if (broken[0]) {
              throw new AssertionError("key");
            }
            return 1;
          }

          @Override
          public boolean equals(Object other) {
            return other == this;
          }
        };
    NetClient client = game.join();
    game.playerOf(client).joinGroup("another");
    broken[0] = true;
    Oracle oracle = game.server().world().spawn(Oracle.class, null, actor -> actor.setGroup(key));

    assertThat(game.takeErrors(() -> game.run(Duration.ofSeconds(1)))).isNotEmpty();
    assertThat(game.copyOf(oracle, client)).isNull();

    broken[0] = false;
    game.playerOf(client).joinGroup(key);
    game.runUntil(() -> game.copyOf(oracle, client) != null);
  }
}
