package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.ReplayChannel;
import dev.ghostline.archive.replay.Cast.Hero;
import dev.ghostline.net.Limits;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A buffer beside other buffers, many recipients, slow lines and actors that are seldom read. */
class BufferTest extends Studio {
  private static final Duration SECOND = Duration.ofSeconds(1);

  private final Random random = new Random(1);

  private ReplayBuffer start(int keptSeconds) {
    return ReplayBuffer.start(game.server(), Duration.ofSeconds(keptSeconds));
  }

  private String noise() {
    return new BigInteger(8000, random).toString(36);
  }

  private Hero farHero() {
    Hero hero = spawn("far", null);
    hero.setNetPosition(1000, 0, 0);
    return hero;
  }

  /** What a clip of the last seconds shows of the heroes, in any of its frames. */
  private String allShown(ReplayBuffer buffer, NetClient client, Perspective perspective) {
    List<Replay> inbox = inboxOf(client);
    buffer.sendClip(game.playerOf(client), perspective, Duration.ofSeconds(5), Duration.ZERO);
    game.runUntil(() -> !inbox.isEmpty() && inbox.get(0).isWhole());
    StringBuilder shown = new StringBuilder();
    while (inbox.get(0).step()) {
      shown.append(Cast.faces(inbox.get(0).world()).values());
    }
    return shown.toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"no group", "a member", "a rule"})
  void whatWasTakenAwayBeforeAnActorWasRevealedStaysSecret(String how) {
    ReplayBuffer buffer = start(5);
    NetClient client = game.join();
    Hero hero = farHero();
    hero.setUpdateFrequency(1);
    hero.items.add("nothing to hide");
    hero.name = "the traitor";
    if (how.equals("a rule")) {
      hero.setRelevancyRule(player -> false);
    } else {
      hero.setGroup("red");
    }
    steps(10);

    hero.name = "a villager";
    switch (how) {
      case "no group" -> hero.setGroup(null);
      case "a member" -> game.playerOf(client).joinGroup("red");
      default -> hero.setRelevancyRule(player -> true);
    }
    steps(60);

    assertThat(allShown(buffer, client, Perspective.overview()))
        .contains("a villager")
        .doesNotContain("the traitor");
  }

  @Test
  void whatWasTakenAwayBeforeAnOwnerLostAnActorStaysSecret() {
    ReplayBuffer buffer = start(5);
    NetClient client = game.join();
    Hero hero = farHero();
    hero.setUpdateFrequency(1);
    hero.setOwner(game.playerOf(client));
    hero.forOthers = "marked";
    steps(10);

    hero.forOthers = "cleared";
    hero.setOwner(null);
    steps(60);

    assertThat(allShown(buffer, client, Perspective.overview().withConditions()))
        .contains("cleared")
        .doesNotContain("marked");
  }

  @Test
  void everyoneGetsTheWholeClipOfAMatchThatHasComeToRest() {
    ReplayBuffer buffer = start(2);
    List<NetClient> clients = Stream.generate(game::join).limit(6).toList();
    List<List<Replay>> inboxes = clients.stream().map(this::inboxOf).toList();
    Hero hero = farHero();
    for (int tick = 0; tick < 200; tick++) {
      hero.ownSecret = noise().repeat(2);
      game.step();
    }
    game.step();

    clients.forEach(
        client ->
            buffer.sendClip(
                game.playerOf(client),
                Perspective.overview(),
                SECOND.multipliedBy(2),
                Duration.ZERO));
    steps(50);

    assertThat(inboxes)
        .allSatisfy(
            inbox ->
                assertThat(inbox).extracting(Replay::length).containsExactly(SECOND.plus(SECOND)));
  }

  @Test
  void aClipThatALineCannotKeepUpWithIsCutShort() {
    restartWith(server -> server.limits(Limits.builder().bytesPerSecond(20_000).build()));
    ReplayBuffer buffer = ReplayBuffer.start(game.server(), SECOND, 400_000);
    NetClient client = game.join();
    List<Replay> inbox = inboxOf(client);
    Hero hero = farHero();
    world.afterTick(() -> hero.ownSecret = noise());

    buffer.sendClip(
        game.playerOf(client), Perspective.overview().withSecrets(), SECOND, Duration.ofHours(1));
    game.runUntil(() -> !inbox.isEmpty() && inbox.get(0).isWhole());

    assertThat(inbox.get(0).length()).isBetween(SECOND, SECOND.multipliedBy(15));
  }

  @Test
  void aListenerThatComesLateGetsTheLaterClips() {
    ReplayBuffer buffer = start(1);
    NetClient client = game.join();
    spawn("ann", null);
    buffer.sendClip(game.playerOf(client), Perspective.overview(), SECOND, Duration.ZERO);
    steps(20);

    assertThat(allShown(buffer, client, Perspective.overview())).contains("ann");
  }

  @Test
  void aBufferForEachRoundLeavesNothingBehind() {
    NetClient client = game.join();
    List<Replay> inbox = new ArrayList<>();
    ReplayChannel.onReplay(client, Replay.builder(Cast.SCHEMA), inbox::add);
    Hero hero = farHero();
    world.afterTick(() -> hero.ownSecret = noise());
    long early = 0;
    for (int round = 0; round < 8; round++) {
      try (ReplayBuffer buffer = start(1)) {
        steps(60);
        buffer.sendClip(game.playerOf(client), Perspective.overview(), SECOND, Duration.ZERO);
        game.step();
      }
      steps(10);
      try (Replay clip = inbox.remove(0)) {
        assertThat(clip.length()).isEqualTo(SECOND);
      }
      early = round == 2 ? Heap.weigh(world) : early;
    }

    assertThat(Heap.weigh(world)).isLessThan(early + 100_000);
    assertThat(world.actors(ReplayChannel.class)).hasSize(1);
  }

  @Test
  void aGameThatClearsItsWorldStillSendsClips() {
    ReplayBuffer buffer = start(1);
    NetClient client = game.join();
    spawn("ann", null);
    steps(2);
    allShown(buffer, client, Perspective.overview());

    world.actors(Actor.class).stream()
        .filter(actor -> !(actor instanceof PlayerController))
        .forEach(Actor::destroy);
    spawn("bob", null);
    steps(2);

    assertThat(allShown(buffer, client, Perspective.overview())).contains("bob");
  }

  @Test
  void aSpectatorIsHeldBehindByEveryBuffer() {
    ReplayBuffer killCam = start(1);
    NetClient client = game.join();
    PlayerController spectator = game.playerOf(client);
    List<Replay> inbox = inboxOf(client);
    try (ReplayBuffer stands = start(2)) {
      stands.spectate(spectator, Perspective.overview(), SECOND.multipliedBy(2));
    }

    killCam.sendClip(spectator, Perspective.overview(), Duration.ZERO, SECOND);
    steps(90);

    assertThat(inbox).isEmpty();
  }

  @Test
  void aViewEndsThoughItsDelayHasJustChanged() {
    ReplayBuffer buffer = start(1);
    NetClient client = game.join();
    PlayerController spectator = game.playerOf(client);
    List<Replay> inbox = inboxOf(client);
    buffer.spectate(spectator, Perspective.overview(), Duration.ZERO);
    steps(10);

    buffer.spectate(spectator, Perspective.overview(), SECOND);
    buffer.stopSpectating(spectator);
    steps(10);

    assertThat(inbox).singleElement().matches(Replay::isWhole);
  }
}
