package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lanes are ordered in themselves, and do not wait for each other. */
class ExtraLanesTest {
  private static final int MIB = (1 << 20) - 4;

  @NetClass
  abstract static class Courier extends Actor {
    final List<Integer> parcels = new ArrayList<>();

    @Replicated int tick;
    @Replicated byte[] cargo = {};
    int lastCall;

    @Client(reliable = true, lane = 1)
    abstract void clientParcel(byte[] parcel);

    @Server(reliable = true, lane = 7, withValidation = false)
    abstract void serverParcel(byte[] parcel);

    @Client(reliable = true, postAttached = false)
    abstract void clientTick(int number);

    void clientParcel_Implementation(byte[] parcel) {
      parcels.add(parcel.length);
    }

    void serverParcel_Implementation(byte[] parcel) {
      parcels.add(parcel.length);
    }

    void clientTick_Implementation(int number) {
      lastCall = number;
    }
  }

  private final SimulatedGame game = new SimulatedGame(Schema.of(Courier.class));
  private NetClient client;

  @BeforeEach
  void join() {
    game.network()
        .setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(25)).withBandwidth(2_000_000));
    client = game.join();
  }

  @AfterEach
  void close() {
    game.close();
  }

  private Courier spawn() {
    return game.server().world().spawn(Courier.class, game.playerOf(client));
  }

  private Courier copyOf(Courier courier) {
    game.runUntil(() -> game.copyOf(courier, client) != null);
    return game.copyOf(courier, client);
  }

  @Test
  void downloadsDelayNeitherCallsNorState() {
    Courier courier = spawn();
    Courier copy = copyOf(courier);
    courier.clientParcel(new byte[MIB]);
    courier.clientParcel(new byte[1]);
    courier.clientParcel(new byte[MIB]);
    int mostTicksBehind = 0;
    while (copy.parcels.size() < 3 && courier.tick < 1200) {
      courier.clientTick(++courier.tick);
      game.step();
      mostTicksBehind =
          Math.max(mostTicksBehind, courier.tick - Math.min(copy.tick, copy.lastCall));
    }

    assertThat(copy.parcels).containsExactly(MIB, 1, MIB);
    assertThat(mostTicksBehind).as("the line's 2 ticks, and the queue").isLessThanOrEqualTo(8);
  }

  @Test
  void aCallWaitsForItsSpawn() {
    Courier courier = spawn();
    courier.cargo = new byte[200_000];
    courier.clientParcel(new byte[1]);
    Courier copy = copyOf(courier);
    game.run(Duration.ofMillis(200));

    assertThat(copy.parcels).containsExactly(1);
    assertThat(client.stats().dropped()).isZero();
  }

  @Test
  void aCallIsDroppedIfTheDespawnOvertakesItAndTheLaneGoesOn() {
    Courier doomed = spawn();
    Courier other = spawn();
    Courier doomedCopy = copyOf(doomed);
    Courier otherCopy = copyOf(other);
    doomed.clientParcel(new byte[200_000]);
    doomed.destroy();
    other.clientParcel(new byte[1]);
    game.runUntil(() -> !otherCopy.parcels.isEmpty());

    assertThat(doomedCopy.parcels).isEmpty();
    assertThat(client.stats().dropped(DropCause.NO_ACTOR)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCallThatHasArrivedWholeRunsBeforeItsActorsDespawn(boolean spawnedInThatTick) {
    List<Integer> parcels = new ArrayList<>();
    client.world().onDespawn(Courier.class, copy -> parcels.addAll(copy.parcels));
    for (int i = 0; i < 20; i++) {
      Courier courier = spawn();
      game.run(Duration.ofMillis(spawnedInThatTick ? 0 : 200));
      courier.clientParcel(new byte[i]);
      courier.destroy();
      game.run(Duration.ofMillis(200));
    }

    assertThat(parcels).isEqualTo(Chatter.upTo(20));
  }

  @Test
  void theLargestUploadsPassFlowControlUnderLoss() {
    Courier courier = spawn();
    Courier copy = copyOf(courier);
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(25)).withLoss(0.1));
    List<Integer> sizes = List.of(128 * 1024 - 3, 1, 100_000, 128 * 1024 - 3, 70_000);
    sizes.forEach(size -> copy.serverParcel(new byte[size]));
    game.runUntil(() -> courier.parcels.size() == sizes.size());

    assertThat(courier.parcels).isEqualTo(sizes);
  }
}
