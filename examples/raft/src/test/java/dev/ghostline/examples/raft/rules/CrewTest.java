package dev.ghostline.examples.raft.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.examples.raft.hosting.RaftServer;
import dev.ghostline.examples.raft.view.Canvas;
import dev.ghostline.examples.raft.view.Key;
import dev.ghostline.examples.raft.view.Keyboard;
import dev.ghostline.examples.raft.view.Scene;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Two scripted players at a round trip of 150 ms, with 5% loss. */
class CrewTest {
  private final SimulatedGame game =
      new SimulatedGame(new SimulatedNetwork(1), Voyage.SCHEMA, RaftServer::configure);
  private final World world = game.server().world();
  private final Player ann;
  private final Player bob;

  private final class Player {
    final Keyboard keys = new Keyboard();
    final NetClient client;
    final Sailor real;
    final Sailor own;

    Player(String name) {
      client = game.awaitJoin(connect(name, keys));
      real = (Sailor) game.playerOf(client).pawn();
      game.runUntil(() -> Sailor.ownedIn(client.world()) != null);
      own = Sailor.ownedIn(client.world());
    }

    void tap(Key key) {
      keys.press(key);
      keys.release(key);
    }

    void takeHelm() {
      real.legs.teleport(Deck.SEATS.get(Deck.HELM));
      run(1);
      tap(Key.SIT);
      game.runUntil(() -> Raft.of(client.world()).isLocallyOwned());
    }

    /** What it draws of thrown items. */
    long looseItemsShown() {
      return ViewClock.of(client.world()).shown().stream()
          .filter(shown -> shown.actor() instanceof LooseItem loose && loose.item() != null)
          .count();
    }
  }

  CrewTest() {
    Voyage.start(game.server(), 1);
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(75)).withLoss(0.05));
    ann = new Player("Ann");
    bob = new Player("Bob");
    run(2);
  }

  @AfterEach
  void close() {
    game.close();
  }

  private NetClient connect(String name, Controls controls) {
    return game.connect(
        NetClient.builder(Voyage.SCHEMA).login(name).service(Controls.class, controls),
        game.network().open());
  }

  private void run(double seconds) {
    game.run(Duration.ofMillis((long) (1000 * seconds)));
  }

  @Test
  void aSailorStartsAtTheirBerth() {
    assertThat(bob.real.motion().position().distance(Deck.berth(1).position())).isLessThan(0.01f);
  }

  @Test
  void oneWhoIsCutOffFreesTheHelmAndComesBackAsTheSameSailor() {
    ann.takeHelm();
    game.network().setFaults(LinkFaults.NONE.withLoss(1));
    run(12);
    game.network().setFaults(LinkFaults.NONE);
    assertThat(ann.client.isClosed()).isTrue();
    assertThat(Raft.of(world).owner()).isNull();

    NetClient.Builder again =
        NetClient.builder(Voyage.SCHEMA)
            .rejoin(ann.client.rejoinToken())
            .service(Controls.class, ann.keys);
    NetClient back = game.awaitJoin(game.connect(again, game.network().open()));
    assertThat(game.playerOf(back).pawn()).isSameAs(ann.real);
    run(1);
    ann.tap(Key.SIT);
    game.runUntil(() -> Raft.of(back.world()).isLocallyOwned());
  }

  @Test
  void walkingOnARaftThatAnotherSteersNeedsNoCorrection() {
    ann.takeHelm();
    ann.keys.press(Key.UP);
    ann.keys.press(Key.RIGHT);
    bob.real.legs.teleport(Motion.onDeck(0, 2.5f));
    run(1);
    int before = bob.own.corrections();

    for (int i = 0; i < 20; i++) {
      bob.keys.releaseAll();
      bob.keys.press(i % 2 == 0 ? Key.LEFT : Key.RIGHT);
      run(0.15);
    }

    assertThat(Raft.of(world).transform.position().length()).isGreaterThan(5);
    assertThat(bob.real.motion().isAboard()).isTrue();
    assertThat(bob.own.corrections()).isEqualTo(before);
  }

  @Test
  void aSailorSwimsToAnIslandAndDigsThroughWhatStoppedThem() {
    ann.real.legs.teleport(Motion.onDeck(4, -2));
    ann.keys.press(Key.UP);
    run(4);
    float stoppedAt = ann.real.motion().y();
    int before = ann.own.corrections();
    assertThat(ann.real.motion().isAboard()).isFalse();
    assertThat(stoppedAt).isCloseTo(-9 + Sailor.RADIUS, within(0.1f));

    ann.keys.press(Key.DIG);
    run(3);

    assertThat(ann.real.motion().y()).isLessThan(stoppedAt - 8);
    assertThat(ann.real.carried()).isNotEqualTo(Items.NONE);
    assertThat(ann.own.corrections()).isEqualTo(before);
  }

  @Test
  void ofTwoWhoTakeTheLastItemOneIsRolledBack() {
    Chest.of(world).items = new Items(1, 0, 0);
    ann.real.legs.teleport(Motion.onDeck(4.5f, -1));
    bob.real.legs.teleport(Motion.onDeck(4.5f, 1));
    run(1);

    ann.tap(Key.TAKE);
    bob.tap(Key.TAKE);
    run(0.05);
    assertThat(List.of(ann, bob))
        .allSatisfy(
            player ->
                assertThat(player.own.orders.holdings())
                    .isEqualTo(new Holdings(new Items(1, 0, 0), Items.NONE)));
    run(1);

    assertThat(List.of(ann, bob))
        .extracting(player -> player.own.orders.holdings().bag().stones())
        .containsExactlyInAnyOrder(0, 1);
    assertThat(ann.own.orders.refusals() + bob.own.orders.refusals()).isEqualTo(1);
  }

  @Test
  void aThrowShowsAtOnceAndOnlyOnceAndEndsInTheChest() {
    ann.real.bag.items = new Items(1, 0, 0);
    run(1);

    ann.tap(Key.THROW);
    game.runUntil(() -> ann.own.orders.holdings().bag().stones() == 0, Duration.ofMillis(50));
    for (int frame = 0; frame < 180; frame++) {
      Holdings shown = ann.own.orders.holdings();
      assertThat(ann.looseItemsShown() + shown.bag().stones() + shown.chest().stones())
          .as("frame %d", frame)
          .isEqualTo(1);
      assertThat(bob.looseItemsShown() + bob.own.orders.holdings().chest().stones()).isLessThan(2);
      game.step();
    }

    assertThat(Chest.of(world).items).isEqualTo(new Items(1, 0, 0));
  }

  @Test
  void aHelmsmanWhoQuitsLeavesTheRaftAndAllItemsBehind() {
    ann.real.bag.items = new Items(2, 1, 1);
    ann.takeHelm();
    Items all = Census.of(bob.real);
    ann.keys.press(Key.UP);
    ann.tap(Key.THROW);
    game.runUntil(() -> !world.actors(LooseItem.class).isEmpty());

    ann.client.close();
    game.runUntil(ann.real::isDestroyed);
    bob.takeHelm();

    assertThat(Census.of(bob.own)).isEqualTo(all);
    assertThat(Chest.of(world).items.gold()).isEqualTo(1);
  }

  @Test
  void theServerRefusesWhatIsOutOfReach() {
    Chest.of(world).items = new Items(1, 0, 0);
    int mound = Sea.tileAt(4, -14);

    ann.own.orders.issue(new Order(Action.DIG, Item.STONE, mound));
    ann.own.orders.issue(new Order(Action.TAKE, Item.STONE, 0));
    ann.own.orders.issue(new Order(Action.SIT, Item.STONE, 4));
    ann.own.orders.issue(new Order(Action.THROW, Item.GOLD, 0));
    run(1);

    assertThat(ann.own.orders.refusals()).isEqualTo(4);
    assertThat(ann.own.orders.tile(mound)).isNotEqualTo(Tile.SAND);
    assertThat(ann.real.carried()).isEqualTo(Items.NONE);
  }

  @Test
  void aSeatThatDoesNotExistDisconnectsItsSenderAlone() {
    ann.own.orders.issue(new Order(Action.SIT, Item.STONE, Deck.SEATS.size()));
    run(2);

    assertThat(ann.client.isConnected()).isFalse();
    assertThat(bob.client.isConnected()).isTrue();
  }

  @Test
  void aBadNameIsRefusedWithTheRule() {
    NetClient client = connect("two\nlines", sailor -> Intent.NONE);
    game.runUntil(client::isClosed);

    assertThat(client.disconnectReason().message()).isEqualTo(RaftServer.NAME_RULE);
  }

  @Test
  void theSceneNamesTheCrewAndOffersWhatIsInReach() {
    List<String> texts = new ArrayList<>();
    Canvas canvas =
        new Canvas() {
          @Override
          public int width() {
            return 800;
          }

          @Override
          public int height() {
            return 600;
          }

          @Override
          public void push(float x, float y, float angle, float scale) {}

          @Override
          public void pop() {}

          @Override
          public void box(float x, float y, float width, float height, int colour) {}

          @Override
          public void disc(float x, float y, float radius, int colour) {}

          @Override
          public void text(String text, float x, float y, float size, int colour) {
            texts.add(text);
          }
        };

    Scene.draw(canvas, ann.client.world(), ann.keys);

    assertThat(texts).contains("Ann", "Bob").anyMatch(text -> text.endsWith("E: sit down"));

    ann.keys.setTouch(true);
    Scene.draw(canvas, ann.client.world(), ann.keys);
    assertThat(texts).contains("Stick: walk     Sit: sit down");
  }
}
