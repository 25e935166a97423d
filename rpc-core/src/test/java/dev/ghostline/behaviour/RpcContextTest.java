package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.Actor;
import dev.ghostline.RpcContext;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RpcContextTest {
  @NetClass
  abstract static class Bell extends Actor {
    final List<RpcContext> validated = new ArrayList<>();
    final List<RpcContext> rung = new ArrayList<>();

    @Server(reliable = true, requiresOwnership = false)
    abstract void serverRing(int times);

    @NetMulticast(reliable = true)
    abstract void multicastChime();

    boolean serverRing_Validate(RpcContext context, int times) {
      return validated.add(context);
    }

    void serverRing_Implementation(int times, RpcContext context) {
      rung.add(context);
    }

    void multicastChime_Implementation(RpcContext context) {
      rung.add(context);
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Bell.class);
  private final Bell bell = two.spawn(Bell.class, null);

  @Test
  void namesTheCallerAndMayBeKept() {
    two.atAnn(bell).serverRing(1);
    two.atBob(bell).serverRing(1);
    two.settle();
    bell.serverRing(1);

    assertThat(bell.rung)
        .extracting(RpcContext::player)
        .containsExactly(two.annPlayer, two.bobPlayer, null);
    assertThat(bell.validated)
        .extracting(RpcContext::player)
        .containsExactly(two.annPlayer, two.bobPlayer);
  }

  @Test
  void carriesTheServerTimeOfTheCallNotOfItsArrival() {
    two.setDelay(200);
    two.settle();
    double atAnn = two.ann.world().serverTime();
    double atServer = two.world.serverTime();

    two.atAnn(bell).serverRing(1);
    bell.multicastChime();
    two.settle();

    assertThat(bell.rung).extracting(RpcContext::serverTime).containsExactly(atServer, atAnn);
    assertThat(two.atBob(bell).rung).extracting(RpcContext::serverTime).containsExactly(atServer);
    assertThat(two.atBob(bell).rung.get(0).player()).isNull();
  }

  @Test
  void aClientsTimeIsKeptWithinTheLastTwoSeconds() {
    two.atAnn(bell).serverRing(1);
    two.game.setStalled(two.ann, true);
    two.game.run(Duration.ofSeconds(5));
    two.game.setStalled(two.ann, false);

    two.game.runUntil(() -> !bell.rung.isEmpty());

    assertThat(bell.rung.get(0).serverTime()).isCloseTo(two.world.serverTime() - 2, within(1e-6));
  }
}
