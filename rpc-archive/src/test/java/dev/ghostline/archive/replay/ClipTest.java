package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Audience;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.archive.replay.Cast.Diary;
import dev.ghostline.archive.replay.Cast.Door;
import dev.ghostline.archive.replay.Cast.Hero;
import dev.ghostline.net.Limits;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Clips and spectators. {@link RecordedGameTest} searches them for secrets under random play. */
class ClipTest extends Studio {
  private static final Duration SECOND = Duration.ofSeconds(1);

  private ReplayBuffer buffer;
  private NetClient client;
  private List<Replay> inbox;
  private PlayerController viewer;
  private PlayerController killer;
  private Hero ann;

  @BeforeEach
  void seat() {
    seat(Duration.ofSeconds(5), 64 << 20);
  }

  private void seat(Duration kept, long mostBytes) {
    buffer = ReplayBuffer.start(game.server(), kept, mostBytes);
    client = game.join();
    inbox = inboxOf(client);
    viewer = game.playerOf(client);
    killer = game.playerOf(game.join());
    ann = spawn("ann", killer);
    ann.ownSecret = "own";
    ann.forOthers = "others";
    ((Cast.Pilot) killer).password = "hunter2";
  }

  private Replay clip(Perspective perspective, Duration before, Duration after) {
    int count = inbox.size();
    buffer.sendClip(viewer, perspective, before, after);
    game.runUntil(() -> inbox.size() > count && inbox.get(count).isWhole());
    return inbox.get(count);
  }

  /** Steps the game, and plays the newest live view along. */
  private void watch(int ticks, Runnable check) {
    for (int tick = 0; tick < ticks; tick++) {
      game.step();
      if (!inbox.isEmpty()) {
        inbox.get(inbox.size() - 1).advance(TICK);
      }
      check.run();
    }
  }

  private void countTicksInHealth() {
    world.afterTick(() -> ann.health = (int) Math.round(world.serverTime() * 50));
  }

  @Test
  void aClipCoversItsTimeOnABadLineWhileTheMatchGoesOn() {
    game.network().setFaults(LinkFaults.NONE.withLoss(0.2).withDelay(Duration.ofMillis(60)));
    countTicksInHealth();
    steps(500);
    int now = ann.health;

    Replay clip = clip(Perspective.of(killer), SECOND.multipliedBy(3), SECOND);

    assertThat(clip.length()).isEqualTo(Duration.ofSeconds(4));
    assertThat(clip.followed()).isEqualTo(killer.netId());
    clip.seek(clip.length());
    assertThat(heroOf(clip, "ann").health).isEqualTo(now + 50);
    clip.seek(Duration.ZERO);
    assertThat(heroOf(clip, "ann").health).isEqualTo(now - 150);
    assertThat(game.copyOf(ann, client).health).isGreaterThan(now + 30);
    assertThat(clip.world().actors(ReplayChannel.class)).isEmpty();
    assertThat(clip(Perspective.overview(), Duration.ofDays(1), Duration.ZERO).length())
        .isBetween(Duration.ofSeconds(5), Duration.ofSeconds(7));
  }

  @Test
  void aPerspectiveSaysHowMuchIsGivenAway() {
    Hero grouped = spawn("grouped", null);
    grouped.setGroup("red");
    killer.joinGroup("red");
    spawn("ruled", null).setRelevancyRule(player -> player == killer);
    Hero farFromViewer = spawn("near the killer", null);
    farFromViewer.setNetPosition(1000, 0, 0);
    farFromViewer.setGroup("all");
    spawn("far", null).setNetPosition(-1000, 0, 0);
    killer.setViewPoint(1000, 0, 0);
    List.of(killer, viewer).forEach(player -> player.joinGroup("all"));
    game.step();
    ann.whisper("psst");
    ann.shout(Audience.group("red"), "flank");
    ann.shout("taunt");
    steps(2);
    viewer.joinGroup("red");

    Perspective eyes = Perspective.of(killer);
    assertThat(summaryOf(eyes))
        .containsExactly("ann", "near the killer", "ann shouts taunt at 100");
    assertThat(summaryOf(eyes.withConditions()))
        .containsExactly("ann others", "near the killer", "ann shouts taunt at 100");
    assertThat(summaryOf(Perspective.overview()))
        .containsExactly("ann", "far", "near the killer", "ann shouts taunt at 100");
    assertThat(summaryOf(eyes.withSecrets()))
        .containsExactly(
            "ann own others hunter2",
            "grouped",
            "near the killer",
            "ruled",
            "ann hears psst",
            "ann shouts flank at 100",
            "ann shouts taunt at 100");
  }

  /**
   * The heroes as of the third tick before the viewer joined the group, and the calls up to then.
   */
  private List<String> summaryOf(Perspective perspective) {
    Replay clip = clip(perspective, Duration.ofSeconds(5), Duration.ZERO);
    List<String> calls = new ArrayList<>();
    while (calls.stream().noneMatch(line -> line.contains("taunt")) && clip.step()) {
      Diary.take(clip.world()).stream()
          .filter(line -> !line.contains("begins"))
          .forEach(calls::add);
    }
    Stream<String> heroes =
        clip.world().actors(Hero.class).stream()
            .map(
                hero ->
                    String.join(
                        " ",
                        hero.name,
                        hero.ownSecret,
                        hero.forOthers,
                        hero.owningPlayer() instanceof Cast.Pilot pilot ? pilot.password : ""))
            .map(line -> line.trim().replaceAll(" +", " "))
            .sorted();
    return Stream.concat(heroes, calls.stream()).toList();
  }

  @Test
  void aSpectatorWhoIsHeldBehindGetsNothingLive() {
    Door door = Door.place(world, "gate");
    Door placed = Door.place(client.world(), "gate");
    countTicksInHealth();
    steps(200);

    buffer.spectate(viewer, Perspective.of(killer).withSecrets(), SECOND.multipliedBy(2));
    game.step();
    Diary.take(client.world());
    buffer.sendClip(viewer, Perspective.overview(), SECOND, Duration.ZERO);
    ann.shout("now");
    door.destroy();
    watch(
        300,
        () -> {
          for (Replay replay : inbox) {
            if (!replay.isLive()) {
              replay.seek(replay.length());
            }
            assertThat(
                    replay.world().serverTime()
                        + replay.length().minus(replay.position()).toNanos() / 1e9)
                .isLessThanOrEqualTo(world.serverTime() - 2 + 1e-6);
          }
        });

    assertThat(inbox).hasSize(2);
    assertThat(Diary.take(client.world())).isEmpty();
    assertThat(placed.isDestroyed()).isFalse();
    assertThat(client.world().actors(Hero.class)).isEmpty();
    assertThat(game.server().explainRelevancy(ann, viewer)).contains("held behind");

    buffer.stopSpectating(viewer);
    steps(5);
    assertThat(inbox).allMatch(Replay::isWhole);
    assertThat(placed.isDestroyed()).isTrue();
    assertThat(game.copyOf(ann, client)).isNotNull();
    assertThatThrownBy(() -> buffer.spectate(viewer, Perspective.overview(), Duration.ofSeconds(6)))
        .hasMessageContaining("keeps PT5S");
  }

  @Test
  void aLiveViewChangesItsPlayerWithoutStartingAgain() {
    PlayerController third = game.playerOf(game.join());
    spawn("bob", third).ownSecret = "bob's";
    buffer.spectate(viewer, Perspective.of(killer).withSecrets(), Duration.ZERO);
    watch(20, () -> {});
    Replay view = inbox.get(0);
    assertThat(heroOf(view, "ann").ownSecret + heroOf(view, "bob").ownSecret).isEqualTo("own");
    assertThat(game.copyOf(ann, client)).isNotNull();

    buffer.spectate(viewer, Perspective.of(third).withSecrets(), Duration.ZERO);
    watch(20, () -> {});

    assertThat(inbox).containsExactly(view);
    assertThat(heroOf(view, "ann").ownSecret + heroOf(view, "bob").ownSecret).isEqualTo("bob's");
    assertThat(heroOf(view, "bob").isLocallyOwned()).isTrue();
    view.seek(Duration.ZERO);
    assertThat(view.position()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(ints = {25, 200})
  void anOutageCostsASpectatorNothingTenSecondsLater(int ticks) {
    countTicksInHealth();
    buffer.spectate(viewer, Perspective.overview(), SECOND);
    watch(100, () -> {});
    game.network()
        .setFaults(
            game.transportOf(game.server()), game.transportOf(client), LinkFaults.NONE.withLoss(1));
    watch(ticks, () -> {});
    game.network().clearFaults();
    watch(500, () -> {});

    assertThat(ann.health - heroOf(inbox.get(inbox.size() - 1), "ann").health).isBetween(50, 66);
  }

  @Test
  void aSpectatorWhoRejoinsIsStillHeldAndGetsANewView() {
    restartWith(server -> server.rejoinGrace(Duration.ofSeconds(30)));
    seat();
    countTicksInHealth();
    buffer.spectate(viewer, Perspective.overview(), SECOND);
    watch(100, () -> {});
    game.transportOf(client).crash();
    client.close();
    assertThat(inbox.get(0).isWhole()).isTrue();

    client =
        game.connect(
            NetClient.builder(Cast.SCHEMA).rejoin(client.rejoinToken()), game.network().open());
    inbox = inboxOf(client);
    watch(100, () -> assertThat(client.world().actors(Hero.class)).isEmpty());

    assertThat(ann.health - heroOf(inbox.get(0), "ann").health).isBetween(50, 66);
  }

  @Test
  void aLargeClipOverflowsNoBacklogAndHoldsUpNoCall() {
    restartWith(
        server ->
            server.limits(Limits.builder().backlogBytes(16_000).bytesPerSecond(30_000).build()));
    seat();
    Hero far = spawn("far", null);
    far.setNetPosition(1000, 0, 0);
    Random random = new Random(1);
    world.afterTick(() -> far.forOthers = new BigInteger(8000, random).toString(36));
    steps(250);
    buffer.sendClip(
        viewer, Perspective.overview().withSecrets(), Duration.ofSeconds(5), Duration.ZERO);
    steps(50);

    ann.shout("still here");
    steps(10);
    assertThat(Diary.take(client.world())).contains("ann shouts still here at 100");
    assertThat(inbox.get(0).isWhole()).isFalse();
    game.runUntil(() -> inbox.get(0).isWhole());
    assertThat(inbox.get(0).length()).isEqualTo(Duration.ofSeconds(5));
  }

  @Test
  void tooLittleMemoryShortensClipsIsReportedOnceAndLetsNothingOutEarly() {
    restartWith(server -> {});
    seat(Duration.ofSeconds(5), 10_000);
    countTicksInHealth();

    assertThat(game.takeErrors(() -> steps(300)))
        .singleElement()
        .extracting(Throwable::getMessage)
        .asString()
        .contains("more than its 10000 bytes");
    assertThat(clip(Perspective.overview(), Duration.ofSeconds(5), Duration.ZERO).length())
        .isBetween(SECOND, SECOND.multipliedBy(2));
    buffer.spectate(viewer, Perspective.overview(), Duration.ofSeconds(4));
    steps(300);
    assertThat(inbox).hasSize(1);
  }

  @Test
  void aNewClipEndsTheLastAndClosingEndsAll() {
    steps(50);
    buffer.sendClip(viewer, Perspective.overview(), SECOND, Duration.ofMinutes(1));
    steps(10);
    buffer.sendClip(viewer, Perspective.overview(), SECOND, Duration.ofMinutes(1));
    steps(10);
    assertThat(inbox).extracting(Replay::isWhole).containsExactly(true, false);

    buffer.close();
    steps(3);

    assertThat(inbox).allMatch(Replay::isWhole);
    assertThatThrownBy(() -> buffer.sendClip(viewer, Perspective.overview(), SECOND, SECOND))
        .hasMessageContaining("is closed");
  }

  @Test
  void aLiveViewThatNobodyPlaysStaysWithinItsMemory() {
    ReplayChannel.onReplay(
        client,
        Replay.builder(Cast.SCHEMA).memoryLimit(400_000),
        replay -> inbox.add(watch(replay)));
    Random random = new Random(1);
    world.afterTick(() -> ann.forOthers = new BigInteger(8000, random).toString(36));
    buffer.spectate(viewer, Perspective.overview().withConditions(), Duration.ZERO);

    steps(1000);

    Replay view = inbox.get(0);
    assertThat(view.length().minus(view.position())).isLessThan(Duration.ofSeconds(2));
    view.advance(Duration.ZERO);
    assertThat(heroOf(view, "ann").forOthers).hasSizeGreaterThan(1000);
  }

  @Test
  void theSchemaMustHaveTheChannel() {
    try (SimulatedGame plain = new SimulatedGame(Schema.of(Hero.class, Cast.Gadget.class))) {
      assertThatThrownBy(() -> ReplayBuffer.start(plain.server(), SECOND))
          .hasMessageContaining("ReplayChannel is not in the schema");
    }
  }
}
