package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetObserver;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.Registration;
import dev.ghostline.net.TickPhase;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ObserverTest {
  @NetClass
  abstract static class Radio extends Actor {
    @Replicated long noise;
    @Replicated int still;
    @Replicated byte[] song = {};

    @Replicated(condition = Condition.OWNER_ONLY)
    long secret;

    @Replicated(condition = Condition.INITIAL_ONLY)
    byte[] manual = {};

    @Server(reliable = true, withValidation = false)
    abstract void tune(byte station);

    @NetMulticast(reliable = true)
    abstract void crackle();

    void tune_Implementation(byte station) {
      if (station < 0) {
        throw new IllegalArgumentException("no such station");
      }
      crackle();
    }

    void crackle_Implementation() {}
  }

  private static final class Log implements NetObserver {
    final List<String> lines = new ArrayList<>();
    final List<TickPhase> phases = new ArrayList<>();
    final Map<String, Double> state = new HashMap<>();

    @Override
    public void onPhase(TickPhase phase) {
      phases.add(phase);
    }

    @Override
    public void onCallSent(Networked target, String method, PlayerController player, int bytes) {
      lines.add("sent " + method + " to " + player);
    }

    @Override
    public void onCallReceived(
        Networked target, String method, PlayerController player, int bytes) {
      lines.add(method + " on " + target + " from " + player + ", " + bytes);
    }

    @Override
    public void onCallFinished() {
      lines.add("finished");
    }

    @Override
    public void onCallDropped(
        Networked target, String method, PlayerController player, DropCause cause) {
      lines.add(cause + " " + method + " on " + target + " from " + player);
    }

    @Override
    public void onStateSampled(
        Networked target, String property, PlayerController player, double bytes) {
      state.merge(property + " " + player, bytes, Double::sum);
    }

    @Override
    public void onDisconnect(SocketAddress peer, PlayerController player, DisconnectReason reason) {
      lines.add(player + " " + reason);
    }

    @Override
    public void onClose() {
      lines.add("closed");
    }
  }

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Radio.class);
  private final Radio radio = two.spawn(Radio.class, two.annPlayer);
  private final Log log = new Log();
  private final Registration registration = two.server.observe(log);
  private final Random random = new Random(1);

  @Test
  void hearsThePhasesOfATickInOrder() {
    Log atAnn = new Log();
    two.ann.observe(atAnn);
    two.game.step();

    assertThat(log.phases)
        .hasToString("[RECEIVE, OUTSIDE, ACTORS, OUTSIDE, RELEVANCY, POLL, SEND, OUTSIDE]");
    assertThat(atAnn.phases).hasToString("[RECEIVE, OUTSIDE, ACTORS, OUTSIDE, SEND, OUTSIDE]");
  }

  @Test
  void hearsOfEachCallWithItsActorAndPlayer() {
    two.atAnn(radio).tune((byte) 1);
    two.settle();

    assertThat(log.lines)
        .containsExactly(
            "Radio.tune on " + radio + " from " + two.annPlayer + ", 1",
            "sent Radio.crackle to " + two.annPlayer,
            "sent Radio.crackle to " + two.bobPlayer,
            "finished");
  }

  @Test
  void aCallThatThrowsFinishesToo() {
    two.atAnn(radio).tune((byte) -1);

    assertThat(two.game.takeErrors(two::settle)).hasSize(1);
    assertThat(log.lines).hasSize(2).endsWith("finished");
  }

  @Test
  void hearsWhoseCallWasDropped() {
    two.atAnn(radio).tune((byte) 1);
    radio.setOwner(two.bobPlayer);
    two.settle();

    assertThat(log.lines)
        .containsExactly("NOT_OWNER Radio.tune on " + radio + " from " + two.annPlayer);
  }

  @Test
  void aCallThatComesAfterItsActorsEndIsStillNamed() {
    two.atAnn(radio).tune((byte) 1);
    radio.destroy();
    two.settle();

    assertThat(log.lines).containsExactly("NO_ACTOR Radio.tune on null from " + two.annPlayer);
  }

  @Test
  void hearsWhichIdALateCallNamedAndWhatBecameOfIt() {
    Radio tornOff = two.server.world().spawn(Radio.class, two.annPlayer);
    two.settle();
    long tornOffId = tornOff.netId();
    List<String> heard = new ArrayList<>();
    two.server.observe(
        new NetObserver() {
          @Override
          public void onRemoved(Networked object, EndReason reason) {
            heard.add(object.netId() + " " + reason);
          }

          @Override
          public void onCallDropped(
              long id, Networked target, String method, PlayerController player, DropCause cause) {
            heard.add(id + " " + cause);
          }
        });
    two.atAnn(radio).tune((byte) 1);
    radio.destroy();
    tornOff.tearOff();
    tornOff.destroy();
    two.settle();

    assertThat(heard)
        .containsExactly(
            radio.netId() + " DESTROYED", tornOffId + " null", radio.netId() + " NO_ACTOR");
  }

  @Test
  void hearsOfAKickOnBothSides() {
    Log atAnn = new Log();
    two.ann.observe(atAnn);
    two.annPlayer.kick("too loud");
    two.settle();

    assertThat(log.lines).containsExactly(two.annPlayer + " KICKED: too loud");
    assertThat(atAnn.lines).containsExactly("null KICKED: too loud", "closed");
  }

  @Test
  void oneThatThrowsDisturbsNeitherTheCallNorOtherObservers() {
    registration.remove();
    two.server.observe(
        new NetObserver() {
          @Override
          public void onCallFinished() {
            throw new IllegalStateException("broken");
          }
        });
    two.server.observe(log);
    registration.remove();
    two.atAnn(radio).tune((byte) 1);

    assertThat(two.game.takeErrors(two::settle))
        .singleElement()
        .hasToString("java.lang.IllegalStateException: broken");
    assertThat(log.lines).hasSize(4);
  }

  @Test
  void isRegisteredOnceAndHearsNothingOnceRemoved() {
    assertThatThrownBy(() -> two.server.observe(log)).hasMessageContaining("already");
    registration.remove();
    two.settle();

    assertThat(log.phases).isEmpty();
  }

  @Test
  void observersAreToldInTheOrderOfRegistrationAndMayRemoveThemselves() {
    List<Integer> heard = new ArrayList<>();
    List<Registration> added = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      int number = i;
      added.add(
          two.server.observe(
              new NetObserver() {
                @Override
                public void onPhase(TickPhase phase) {
                  heard.add(number);
                  added.get(number).remove();
                }
              }));
    }
    two.settle();

    assertThat(heard).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
  }

  private byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  /** Random values cannot be sent in less than their size, so the truth is known. */
  @Test
  void samplesAddUpToWhatEachPropertyCostsEachPlayer() {
    List<Radio> radios = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      radios.add(two.world.spawn(Radio.class, two.annPlayer));
    }
    int ticks = 3000;
    for (int tick = 0; tick < ticks; tick++) {
      for (Radio each : radios) {
        each.noise = random.nextLong() >> 8;
        each.secret = random.nextLong() >> 8;
      }
      if (tick % 30 == 0) {
        // Every other one is too large for a packet, and goes on the reliable lane.
        radio.song = randomBytes(tick % 60 == 0 ? 3000 : 600);
      }
      two.game.step();
    }

    // 56 bits take 7 bytes, and a little for saying how wide they are.
    double perValue = 7.4 * radios.size() * ticks;
    assertThat(log.state.get("Radio.noise " + two.annPlayer))
        .isCloseTo(perValue, withinPercentage(10));
    assertThat(log.state.get("Radio.noise " + two.bobPlayer))
        .isCloseTo(perValue, withinPercentage(10));
    assertThat(log.state.get("Radio.secret " + two.annPlayer))
        .isCloseTo(perValue, withinPercentage(10));
    assertThat(log.state.get("Radio.song " + two.bobPlayer))
        .isCloseTo(50 * 3600, withinPercentage(10));
    assertThat(log.state)
        .doesNotContainKeys("Radio.secret " + two.bobPlayer, "Radio.still " + two.annPlayer);
  }

  @Test
  void samplesCoverSpawns() {
    two.world.spawn(Radio.class, null, spawned -> spawned.manual = randomBytes(20_000));
    two.game.run(Duration.ofSeconds(1));

    assertThat(log.state.get("Radio.manual " + two.annPlayer))
        .isCloseTo(20_000, withinPercentage(5));
  }
}
