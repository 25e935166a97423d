package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.testing.Footprint;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actors that fit no packet, on a line with a round trip of 100 ms. */
class LargeStateTest extends StateFixture {
  private static final LinkFaults LINE = LinkFaults.NONE.withDelay(Duration.ofMillis(50));
  private static final int HERTZ = 60;

  @NetClass
  static class Hoard extends Actor {
    @Replicated final NetList<Integer> list = new NetList<>();
    @Replicated int counter;
    @Replicated float[] floats = {};
    @Replicated byte[] bytes = {};
    int updates;

    @Override
    protected void onUpdated() {
      updates++;
    }
  }

  @NetClass
  abstract static class Lever extends Actor {
    @Replicated boolean pulled;

    @NetMulticast(reliable = true)
    abstract void pull();

    void pull_Implementation() {
      pulled = true;
    }
  }

  private final SplittableRandom random = new SplittableRandom(1);

  LargeStateTest() {
    super(Hoard.class, Lever.class);
  }

  private List<Hoard> spawn(int count) {
    return Stream.generate(() -> world.spawn(Hoard.class)).limit(count).toList();
  }

  private void play(int ticks, Runnable change) {
    for (int i = 0; i < ticks; i++) {
      change.run();
      game.step();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLargeListIsNotSentAgainForEverAfterAJoinOrAnOutage(boolean outage) {
    LinkFaults narrow = LINE.withBandwidth(1_000_000);
    game.network().setFaults(narrow);
    Hoard hoard = world.spawn(Hoard.class);
    random.ints(25_000).forEach(hoard.list::add);
    NetClient client = connect();
    play(3 * HERTZ, () -> hoard.counter++);
    if (outage) {
      game.network().setFaults(narrow.withLoss(1));
      play(HERTZ / 2, () -> hoard.counter++);
      game.network().setFaults(narrow);
      play(HERTZ, () -> hoard.counter++);
    }
    SimulatedTransport server = game.transportOf(game.server());
    long before = server.bytesSent();
    play(HERTZ, () -> hoard.counter++);
    assertThat(server.bytesSent() - before).isLessThan(1_600);
    assertThat(hoard.counter - game.copyOf(hoard, client).counter).isLessThanOrEqualTo(4);
    assertThat(game.copyOf(hoard, client).list).isEqualTo(hoard.list);
  }

  @Test
  void actorsThatEachExceedAPacketAreAllUpdatedWhereTheLineCarriesThem() {
    game.network().setFaults(LINE);
    NetClient client = join();
    List<Hoard> hoards = spawn(10);
    hoards.forEach(hoard -> hoard.floats = new float[300]);
    hoards.get(9).setPriority(1_000);
    Runnable stir =
        () -> {
          for (Hoard hoard : hoards) {
            for (int i = 0; i < hoard.floats.length; i++) {
              hoard.floats[i] = random.nextFloat();
            }
          }
        };
    play(5 * HERTZ, stir);
    hoards.forEach(hoard -> game.copyOf(hoard, client).updates = 0);
    play(HERTZ, stir);
    assertThat(hoards)
        .allSatisfy(hoard -> assertThat(game.copyOf(hoard, client).updates).isGreaterThan(55));
  }

  @Test
  void aClientKeepsNoOldVersionsOfLargeActorsAndNothingOfDestroyedOnes() {
    game.network().setFaults(LINE);
    game.setTickRate(10);
    NetClient client = join();
    long emptyBytes = Footprint.bytesOf(client);
    List<Hoard> hoards = spawn(25);
    hoards.forEach(hoard -> hoard.bytes = new byte[64 << 10]);
    for (int second = 0; second < 70; second++) {
      hoards.forEach(hoard -> hoard.bytes[random.nextInt(hoard.bytes.length)]++);
      steps(10);
    }
    assertThat(hoards)
        .allSatisfy(hoard -> assertThat(game.copyOf(hoard, client).bytes).isEqualTo(hoard.bytes));
    // The game's arrays, and what they were decoded from.
    assertThat(Footprint.bytesOf(client) - emptyBytes).isBetween(2L * 25 * (64 << 10), 4L << 20);
    hoards.forEach(Actor::destroy);
    steps(30);
    assertThat(Footprint.bytesOf(client) - emptyBytes).isLessThan(300_000);
  }

  @Test
  void aListThatWasFilledAtRandomPlacesReachesWhoeverJoins() {
    game.network().setFaults(LINE);
    NetClient early = join();
    Hoard hoard = world.spawn(Hoard.class);
    play(
        22,
        () ->
            random
                .ints(10_000, 0, 1 << 20)
                .forEach(value -> hoard.list.add(random.nextInt(hoard.list.size() + 1), value)));
    NetClient late = join();
    for (NetClient client : List.of(early, late)) {
      Hoard copy = await(hoard, client);
      game.runUntil(() -> copy.list.size() == 220_000);
      assertThat(copy.list.equals(hoard.list)).isTrue();
    }
  }

  @Test
  void whatAMulticastSetsOnADormantActorThatNobodySeesReachesANewcomer() {
    NetClient client = join();
    game.playerOf(client).setViewPoint(0, 0, 0);
    Lever lever = world.spawn(Lever.class, null, it -> it.setNetPosition(0, 0, 0));
    lever.setDormant(true);
    await(lever, client);
    game.playerOf(client).setViewPoint(10_000, 0, 0);
    game.runUntil(() -> game.copyOf(lever, client) == null);
    lever.pull();
    settle();
    game.playerOf(client).setViewPoint(0, 0, 0);
    assertThat(await(lever, client).pulled).isTrue();
  }

  @Test
  void twoFarApartEditsOfAnArrayCostTensOfBytes() {
    NetClient client = join();
    Hoard hoard = world.spawn(Hoard.class, null, it -> it.bytes = new byte[32 << 10]);
    random.nextBytes(hoard.bytes);
    Hoard copy = await(hoard, client);
    heal();
    hoard.bytes[10]++;
    hoard.bytes[32_000]++;
    assertThat(bytesSentIn(10)).isLessThan(100);
    assertThat(copy.bytes).isEqualTo(hoard.bytes);
  }

  @Test
  void aStallQueuesWhatChangedAndNotTheState() {
    game.network().setFaults(LINE);
    NetClient client = join();
    Hoard hoard = world.spawn(Hoard.class);
    random.ints(50_000).forEach(hoard.list::add);
    Hoard copy = await(hoard, client);
    settle();
    game.setStalled(client, true);
    long before = game.transportOf(game.server()).bytesSent();
    play(8 * HERTZ, () -> hoard.list.set(random.nextInt(50_000), random.nextInt()));
    game.setStalled(client, false);
    game.runUntil(() -> copy.list.equals(hoard.list));
    assertThat(game.transportOf(game.server()).bytesSent() - before).isLessThan(50_000);
  }
}
