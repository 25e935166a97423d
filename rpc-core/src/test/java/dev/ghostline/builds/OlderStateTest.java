package dev.ghostline.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.NetObserver;
import dev.ghostline.NetServer;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.WireName;
import dev.ghostline.builds.Spring.Hero;
import dev.ghostline.builds.Spring.Point;
import dev.ghostline.builds.Summer.Champion;
import dev.ghostline.net.ClientBuild;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import dev.ghostline.testing.SimulatedTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client of an older build sees of the server's state. */
class OlderStateTest extends MixedMatch {
  @Test
  void eachBuildGetsThePropertiesThatItHasAsItHasThem() {
    real.health = 40;
    real.mana = 9;
    real.mood = Summer.Mood.ANGRY;
    real.at = new Point(12.3f, 400);
    real.map.set(2, (byte) 5);
    settle();

    assertThat(List.of(oldCopy().hp, oldCopy().mood, oldCopy().at, oldCopy().map.get(2)))
        .containsExactly(40, Spring.Mood.CROSS, new Point(12, 100), (byte) 5);
    assertThat(List.of(newCopy().health, newCopy().mana, newCopy().at))
        .containsExactly(40, 9, new Point(12.3f, 400));
  }

  @Test
  void aRemovedPropertyKeepsItsConstructorsValue() {
    assertThat(oldCopy().luck).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource({"FURIOUS, CROSS", "BERSERK, CROSS", "MERRY, CALM"})
  void anUnknownConstantArrivesAsItsFallback(Summer.Mood sent, Spring.Mood arrives) {
    real.mood = null;
    game.runUntil(() -> oldCopy().mood == null);
    real.mood = sent;
    settle();

    assertThat(oldCopy().mood).isEqualTo(arrives);
    assertThat(newCopy().mood).isEqualTo(sent);
  }

  @Test
  void conditionsAndLengthsAreThePresentOnes() {
    real.gold = 1000;
    real.rank = 3;
    real.title = "the Magnificent";
    settle();
    assertThat(oldCopy().gold).isEqualTo(1000);

    real.setOwner(game.playerOf(newer));
    real.gold = 2000;
    settle();

    assertThat(List.of(oldCopy().gold, oldCopy().rank, oldCopy().title))
        .containsExactly(5, 3, "the Magnificent");
  }

  @Test
  void whatItCannotShowSendsItNoUpdate() {
    int before = oldCopy().updates;
    double time = oldCopy().updateTime();
    for (int tick = 1; tick < 5; tick++) {
      real.mana++;
      real.aura.glow++;
      real.at = new Point(tick / 10f, 0);
      game.step();
    }
    settle();

    assertThat(newCopy().at).isEqualTo(new Point(0.4f, 0));
    assertThat(oldCopy().updates).isEqualTo(before);
    assertThat(oldCopy().updateTime()).isEqualTo(time);
  }

  @Test
  void aChangeInTheLastOfManyComponentsArrivesByItself() {
    List<Spring.Pack> packs =
        Stream.generate(() -> real.addComponent(Spring.Pack.class)).limit(30).toList();
    settle();
    packs.get(29).load = 9;
    settle();

    assertThat(oldCopy().components(Spring.Pack.class))
        .hasSize(32)
        .last()
        .matches(pack -> pack.load == 9);
  }

  @Test
  void aCollectionIsConvertedEditByEdit() {
    real.gifts.put(Summer.Mood.CALM, Summer.Item.of("x".repeat(5000), 1));
    real.gifts.put(Summer.Mood.ANGRY, Summer.Item.of("rose", 500));
    real.gifts.put(Summer.Mood.FURIOUS, Summer.Item.of("thorn", 2));
    settle();
    assertThat(oldCopy().gifts)
        .hasSize(2)
        .containsEntry(Spring.Mood.CROSS, new Spring.Item("rose", 10));

    long bytesBefore = older.connectionStats().bytesReceived();
    real.gifts.remove(Summer.Mood.ANGRY);
    settle();

    assertThat(oldCopy().gifts)
        .hasSize(2)
        .containsEntry(Spring.Mood.CROSS, new Spring.Item("thorn", 2));
    assertThat(older.connectionStats().bytesReceived() - bytesBefore).isLessThan(2500);
  }

  @Test
  void anActorThatItLacksIsNotRelevantEvenIfItOwnsIt() {
    PlayerController player = game.playerOf(older);
    Summer.Dragon dragon = world.spawn(Summer.Dragon.class);
    player.possess(dragon);
    real.target = dragon;
    real.setOwner(dragon);
    settle();

    assertThat(game.server().isRelevant(dragon, player)).isFalse();
    assertThat(game.server().explainRelevancy(dragon, player))
        .isEqualTo("The player's build lacks its class.");
    assertThat(older.controller().pawn()).isNull();
    assertThat(oldCopy().target).isNull();
    assertThat(oldCopy().isLocallyOwned()).isTrue();
    assertThat(newCopy().target).isInstanceOf(Summer.Dragon.class);
  }

  @Test
  void aNewComponentBeforeTheOthersLeavesThemInTheirFields() {
    Champion other =
        world.spawn(
            Champion.class,
            null,
            hero -> {
              hero.left.destroy();
              hero.right.load = 2;
            });
    real.left.load = 3;
    real.right.load = 4;
    settle();

    assertThat(List.of(oldCopy().left.load, oldCopy().right.load)).containsExactly(3, 4);
    assertThat(oldCopyOf(other).components(ActorComponent.class))
        .containsExactly(oldCopyOf(other).right);
    assertThat(oldCopyOf(other).right.load).isEqualTo(2);
  }

  @NetClass
  @WireName("game.Mule")
  static class Mule extends Actor {
    final Spring.Pack left = addComponent(Spring.Pack.class);
    final Spring.Pack right = addComponent(Spring.Pack.class);
  }

  @NetClass
  @WireName("game.Mule")
  static class ShiningMule extends Actor {
    final Summer.Aura aura = addComponent(Summer.Aura.class);
    final Spring.Pack left = addComponent(Spring.Pack.class);
    final Spring.Pack right = addComponent(Spring.Pack.class);
  }

  @Test
  void soDoesOneOfAClassThatTheSchemaAlreadyHad() {
    try (SimulatedGame match =
        new SimulatedGame(Schema.of(ShiningMule.class, Summer.Aura.class, Spring.Pack.class))) {
      NetClient client = join(match, Schema.of(Mule.class, Summer.Aura.class, Spring.Pack.class));
      ShiningMule mule = match.server().world().spawn(ShiningMule.class);
      mule.left.load = 3;
      mule.right.load = 4;
      match.run(Duration.ofMillis(300));

      Mule copy = client.world().actors(Mule.class).get(0);
      assertThat(List.of(copy.left.load, copy.right.load)).containsExactly(3, 4);
    }
  }

  @Test
  void anActorThatItPlacedBeforeItJoinedFollowsThePresentRules() {
    Champion door = world.place("door", Champion.class, hero -> hero.right.load = 6);
    Champion added = world.place("new in this build", Champion.class);
    door.gold = 50;
    NetClient late = connect(game, NetClient.builder(Spring.SCHEMA));
    Hero copy = late.world().place("door", Hero.class);
    game.awaitJoin(late);
    settle();
    assertThat(List.of(copy.gold, copy.luck, copy.right.load)).containsExactly(5, 7, 6);
    assertThat(game.copyOf((Actor) added, late)).isInstanceOf(Hero.class);

    door.setOwner(game.playerOf(late));
    game.runUntil(() -> copy.gold == 50);
    door.setOwner(null);
    game.runUntil(() -> copy.gold == 5);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatItsLevelHasAsAnotherClassGivesWayToTheServers(boolean placesFirst) {
    Champion guard = world.place("by the gate", Champion.class, hero -> hero.health = 6);
    NetClient late = connect(game, NetClient.builder(Spring.SCHEMA));
    if (!placesFirst) {
      game.awaitJoin(late);
      settle();
    }
    Spring.Statue statue = late.world().place("by the gate", Spring.Statue.class);
    settle();
    guard.health++;
    settle();

    assertThat(late.disconnectReason()).isNull();
    assertThat(statue.isDestroyed()).isTrue();
    Hero copy = (Hero) game.copyOf((Actor) guard, late);
    assertThat(copy.hp).isEqualTo(7);
    guard.destroy();
    game.runUntil(copy::isDestroyed);
  }

  @NetClass
  static class Fan extends Actor {
    @Replicated Spring.Statue idol;
  }

  @NetClass
  static class Bust extends Spring.Statue {}

  @Test
  void aReferenceToWhatItsLevelHasAsAnotherClassReadsNull() {
    Schema was = Schema.of(Fan.class, Spring.Statue.class);
    try (SimulatedGame match =
        new SimulatedGame(
            new SimulatedNetwork(1),
            Schema.of(Fan.class, Spring.Statue.class, Bust.class),
            server -> server.alsoAccept(was.describe()))) {
      Fan fan = match.server().world().spawn(Fan.class);
      fan.idol = match.server().world().place("by the gate", Bust.class);
      NetClient client = connect(match, NetClient.builder(was));
      client.world().place("by the gate", Fan.class);
      match.run(Duration.ofSeconds(1));

      assertThat(client.disconnectReason()).isNull();
      assertThat(match.copyOf(fan, client).idol).isNull();
    }
  }

  @Test
  void whatItOwnsThroughAnActorThatItLacksIsStillItsOwn() {
    Summer.Dragon dragon = world.spawn(Summer.Dragon.class, game.playerOf(older));
    Champion rider = world.spawn(Champion.class, dragon);
    NetClient back =
        game.awaitJoin(connect(game, NetClient.builder(Spring.SCHEMA).rejoin(older.rejoinToken())));
    settle();
    ((Hero) game.copyOf((Actor) rider, back)).shout("up");
    settle();

    assertThat(rider.heard).containsExactly("up");
  }

  @Test
  void anObserverSeesItsBytesUnderThePresentNames() {
    Set<String> sampled = new HashSet<>();
    game.server()
        .observe(
            new NetObserver() {
              @Override
              public void onStateSampled(
                  Networked target, String property, PlayerController player, double bytes) {
                if (property != null && target == real && player == real.owner()) {
                  sampled.add(property);
                }
              }
            });
    for (int tick = 0; tick < 3000; tick++) {
      real.health = tick * tick;
      real.mana = -real.health;
      game.step();
    }

    assertThat(sampled).containsExactly("Champion.health");
  }

  @Test
  void aPlayerMayComeBackWithAnotherBuild() {
    PlayerController player = game.playerOf(older);
    assertThat(game.server().buildOf(player))
        .isEqualTo(new ClientBuild("1.9", Spring.SCHEMA.hash(), true, Set.of()));
    real.mana = 8;

    NetClient updated =
        game.awaitJoin(connect(game, NetClient.builder(Summer.SCHEMA).rejoin(older.rejoinToken())));
    settle();

    assertThat(game.playerOf(updated)).isSameAs(player);
    assertThat(game.server().buildOf(player)).hasToString("1.10");
    assertThat(game.copyOf(real, updated).mana).isEqualTo(8);
  }

  @Test
  void clientsOfTheServersOwnBuildPayNoExtraByte() {
    long alone = bytesOfAnOwnClient(server -> {}, Summer.SCHEMA);

    assertThat(
            bytesOfAnOwnClient(
                server -> server.alsoAccept(Spring.SCHEMA.describe()), Summer.SCHEMA))
        .isEqualTo(alone);
    assertThat(
            bytesOfAnOwnClient(
                server -> server.alsoAccept(Spring.SCHEMA.describe()), Spring.SCHEMA))
        .isLessThanOrEqualTo(alone);
  }

  /** Both ways, from the handshake on, with another client in the match. */
  private static long bytesOfAnOwnClient(Consumer<NetServer.Builder> settings, Schema ofTheOther) {
    try (SimulatedGame match =
        new SimulatedGame(new SimulatedNetwork(1), Summer.SCHEMA, settings)) {
      connect(match, NetClient.builder(ofTheOther));
      SimulatedTransport transport = match.network().open();
      long[] bytes = {0};
      match
          .network()
          .setTap(
              (from, to, datagram) -> {
                boolean isOurs =
                    from.equals(transport.localAddress()) || to.equals(transport.localAddress());
                bytes[0] += isOurs ? datagram.length : 0;
                return true;
              });
      NetClient client = match.connect(NetClient.builder(Summer.SCHEMA), transport);
      List<Champion> heroes = new ArrayList<>();
      for (int tick = 0; tick < 120; tick++) {
        heroes.add(match.server().world().spawn(Champion.class));
        for (Champion hero : heroes) {
          hero.at = new Point(tick, hero.health--);
        }
        heroes.get(tick).gifts.put(Summer.Mood.MERRY, Summer.Item.of("gift", tick));
        heroes.get(tick).show(List.of(Summer.Item.of("gift", tick)), null);
        match.step();
      }
      assertThat(client.world().actors(Champion.class)).hasSize(120);
      return bytes[0];
    }
  }
}
