package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.Audience;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Limits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MulticastTest {
  @NetClass
  abstract static class Horn extends Actor {
    @NetMulticast(reliable = false)
    abstract void toot(int n);

    @NetMulticast(reliable = false)
    abstract void flash();

    @NetMulticast(reliable = true)
    abstract void blast();

    @NetMulticast(reliable = true, skipOwner = true)
    abstract void echo();

    @NetMulticast(reliable = true)
    abstract void whisper(Audience audience, String text);

    void toot_Implementation(int n) {
      Journal.note(this, "toot " + n);
    }

    void flash_Implementation() {
      Journal.note(this, "flash");
    }

    void blast_Implementation() {
      Journal.note(this, "blast");
    }

    void echo_Implementation() {
      Journal.note(this, "echo");
    }

    void whisper_Implementation(String text) {
      Journal.note(this, text);
    }

    void tootThrice() {
      for (int n = 0; n < 3; n++) {
        toot(n);
      }
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Horn.class);
  private final Horn horn = two.spawn(Horn.class, two.annPlayer);

  @Test
  void anUnreliableOneGoesOutTwicePerMethodActorAndTick() {
    Horn other = two.spawn(Horn.class, null);

    horn.tootThrice();
    horn.flash();
    other.toot(8);
    two.game.step();
    horn.toot(9);
    List<String> lines = two.settle();

    assertThat(on("bob", lines)).containsExactly("toot 0", "toot 1", "flash", "toot 8", "toot 9");
    assertThat(on("server", lines)).contains("toot 2");
    assertThat(two.server.stats().dropped(DropCause.THROTTLED)).isEqualTo(1);
  }

  @Test
  void theThrottleFollowsTheActorsUpdatePeriod() {
    horn.setUpdateFrequency(4);

    for (int tick = 0; tick < 60; tick++) {
      horn.toot(tick);
      two.game.step();
    }

    assertThat(on("bob", two.settle())).hasSize(8);
  }

  @Test
  void theThrottleIsASetting() {
    TwoPlayers lax =
        new TwoPlayers(
            Schema.of(Horn.class),
            builder -> builder.limits(Limits.builder().multicastsPerPeriod(3).build()));

    lax.spawn(Horn.class, null).tootThrice();

    assertThat(on("bob", lax.settle())).hasSize(3);
  }

  @Test
  void reliableOnesAreNotThrottled() {
    for (int i = 0; i < 10; i++) {
      horn.blast();
    }

    assertThat(on("bob", two.settle())).hasSize(10);
  }

  @Test
  void skipOwnerLeavesOutWhoeverOwnsItAtTheCall() {
    horn.echo();
    horn.setOwner(two.bobPlayer);

    assertThat(two.settle()).containsExactly("server echo", "bob echo");
  }

  @Test
  void anAudienceIsChosenAtTheCall() {
    two.bobPlayer.joinGroup("red");

    horn.whisper(Audience.of(two.annPlayer), "seat");
    horn.whisper(Audience.group("red"), "team");
    horn.whisper(Audience.everyone(), "all");
    two.annPlayer.joinGroup("red");
    List<String> lines = two.settle();

    assertThat(on("server", lines)).containsExactly("seat", "team", "all");
    assertThat(on("ann", lines)).containsExactly("seat", "all");
    assertThat(on("bob", lines)).containsExactly("team", "all");
  }

  @Test
  void anAudienceCannotReachPastRelevancy() {
    horn.setGroup("backstage");

    horn.whisper(Audience.of(two.bobPlayer), "psst");

    assertThat(two.settle()).containsExactly("server psst");
  }

  @Test
  void anAudienceThatThrowsSendsToNobody() {
    Audience broken =
        player -> {
          if (player.equals(two.bobPlayer)) {
            throw new IllegalStateException("no team");
          }
          return true;
        };

    assertThatThrownBy(() -> horn.whisper(broken, "half")).hasMessage("no team");
    assertThat(two.settle()).isEmpty();
  }

  @Test
  void aNullAudienceIsAnErrorRatherThanEveryone() {
    assertThatThrownBy(() -> horn.whisper(null, "secret")).isInstanceOf(NullPointerException.class);
    assertThat(two.settle()).isEmpty();
  }

  @Test
  void callsAreNotKeptForThoseWhoJoinLater() {
    horn.blast();
    two.join("cat");

    assertThat(two.settle()).containsExactly("server blast", "ann blast", "bob blast");
  }
}
