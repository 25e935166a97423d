package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ValidateTest {
  @NetClass
  abstract static class Till extends Actor {
    @Server(reliable = true)
    abstract void serverPay(int amount);

    @Server(reliable = false)
    abstract void serverTip(int amount);

    @Server(reliable = true, lane = 1)
    abstract void serverChat();

    boolean serverPay_Validate(int amount) {
      if (amount == 0) {
        throw new ArithmeticException("nothing to pay");
      }
      return amount > 0;
    }

    void serverPay_Implementation(int amount) {
      Journal.note(this, "pay " + amount);
    }

    boolean serverTip_Validate(int amount) {
      return amount > 0;
    }

    void serverTip_Implementation(int amount) {
      Journal.note(this, "tip " + amount);
    }

    void serverChat_Implementation() {
      Journal.note(this, "chat");
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Till.class);
  private final Till till = two.spawn(Till.class, two.annPlayer);

  @Test
  void falseDisconnectsTheCallerAndNothingMoreOfTheirsRuns() {
    Till bobs = two.spawn(Till.class, two.bobPlayer);
    List<DisconnectReason.Kind> leaves = new ArrayList<>();
    two.server.onLeave((player, reason) -> leaves.add(reason.kind()));
    Till copy = two.atAnn(till);

    copy.serverPay(1);
    copy.serverPay(-1);
    copy.serverPay(2);
    copy.serverTip(3);
    copy.serverChat();
    two.atBob(bobs).serverPay(4);

    assertThat(two.settle()).containsExactly("server pay 1", "server pay 4");
    assertThat(leaves).containsExactly(DisconnectReason.Kind.VALIDATION_FAILED);
    assertThat(two.ann.disconnectReason().message()).contains("serverPay_Validate");
    assertThat(two.bob.isConnected()).isTrue();
  }

  @Test
  void anUnreliableCallIsValidatedToo() {
    two.atAnn(till).serverTip(-1);
    two.atAnn(till).serverPay(1);

    assertThat(two.settle()).isEmpty();
    assertThat(two.ann.disconnectReason().kind())
        .isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
  }

  @Test
  void aThrowDisconnectsTheCallerAndStaysOnTheServer() {
    two.atAnn(till).serverPay(0);
    two.atAnn(till).serverPay(1);

    List<Throwable> errors = two.game.takeErrors(() -> assertThat(two.settle()).isEmpty());

    assertThat(errors).singleElement().isInstanceOf(ArithmeticException.class);
    assertThat(two.ann.disconnectReason().kind())
        .isEqualTo(DisconnectReason.Kind.VALIDATION_FAILED);
    assertThat(two.ann.disconnectReason().message()).doesNotContain("nothing to pay");
  }

  @Test
  void theServersOwnCallsSkipIt() {
    till.serverPay(-1);
    till.serverPay(0);

    assertThat(two.settle()).containsExactly("server pay -1", "server pay 0");
    assertThat(two.ann.isConnected()).isTrue();
  }
}
