package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Game code that changes the world while the server is in the middle of another change. */
class HookInterplayTest {
  @NetClass
  abstract static class Thing extends Actor {
    final List<String> heard = new ArrayList<>();
    Runnable onBegin = () -> {};
    Runnable onNextOwner = () -> {};

    @Replicated String text = "";

    @Client(reliable = true)
    abstract void clientSay(String words);

    void clientSay_Implementation(String words) {
      heard.add(words);
    }

    @Override
    protected void beginPlay() {
      onBegin.run();
    }

    @Override
    protected void onOwnerChanged() {
      Runnable once = onNextOwner;
      onNextOwner = () -> {};
      once.run();
    }
  }

  @NetClass
  abstract static class Gem extends ActorComponent {
    int worthAtBegin = -1;

    @Replicated(condition = Condition.CUSTOM, visibleTo = "isShown")
    int worth;

    boolean isShown(PlayerController player) {
      return true;
    }

    @Override
    protected void beginPlay() {
      worthAtBegin = worth;
    }
  }

  @NetClass
  abstract static class Hoard extends Actor {
    Hoard() {
      for (int i = 0; i < 59; i++) {
        addComponent(Gem.class);
      }
    }
  }

  static final class BrokenMarshaler implements Marshaler<Duration> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.LONG);
    }

    @Override
    public void write(Duration value, ValueWriter out) {
      throw new AssertionError("broken");
    }

    @Override
    public Duration read(ValueReader in) {
      return Duration.ofNanos(in.readLong());
    }
  }

  @NetClass
  static class Brittle extends Actor {
    @Replicated
    @UseMarshalers(BrokenMarshaler.class)
    Duration fuse = Duration.ZERO;
  }

  private final SimulatedGame game =
      new SimulatedGame(Schema.of(Thing.class, Gem.class, Hoard.class, Brittle.class));
  private final World world = game.server().world();
  private final NetClient client = game.join();
  private final PlayerController player = game.playerOf(client);

  @AfterEach
  void close() {
    game.close();
  }

  private void settle() {
    game.run(Duration.ofSeconds(1));
  }

  @Test
  void aPawnDestroyedByTheOldPawnsHookIsNotPossessed() {
    Thing old = world.spawn(Thing.class);
    Thing next = world.spawn(Thing.class);
    player.possess(old);
    old.onNextOwner = next::destroy;

    player.possess(next);

    assertThat(next.isDestroyed()).isTrue();
    assertThat(player.pawn()).isNull();
  }

  @Test
  void aPawnPossessedByTheOldPawnsHookDoesNotUnseatALaterOne() {
    Thing old = world.spawn(Thing.class);
    Thing ghost = world.spawn(Thing.class);
    Thing next = world.spawn(Thing.class);
    player.possess(old);
    old.onNextOwner = () -> player.possess(ghost);
    player.possess(next);
    Actor pawn = player.pawn();

    (pawn == next ? ghost : next).destroy();

    assertThat(player.pawn()).isSameAs(pawn);
  }

  @Test
  void aComponentBeginsAfterItsInitEvenIfThatAddsAnother() {
    Thing thing = world.spawn(Thing.class);

    Gem gem =
        thing.addComponent(
            Gem.class,
            it -> {
              thing.addComponent(Gem.class);
              it.worth = 5;
            });

    assertThat(gem.worthAtBegin).isEqualTo(5);
  }

  @Test
  void aComponentThatIsRefusedLeavesItsActorAsItWas() {
    Thing thing = world.spawn(Thing.class, player);
    for (int i = 0; i < 58; i++) {
      thing.addComponent(Gem.class);
    }
    thing.clientSay("before");

    assertThatIllegalArgumentException().isThrownBy(() -> thing.addComponent(Gem.class));
    thing.clientSay("after");
    settle();

    assertThat(thing.components(Gem.class)).hasSize(58);
    assertThat(game.copyOf(thing, client).heard).containsExactly("before", "after");
  }

  @Test
  void anActorThatIsRefusedLeavesNothingInTheWorld() {
    assertThatIllegalArgumentException().isThrownBy(() -> world.spawn(Hoard.class));

    assertThat(world.actors(Hoard.class)).isEmpty();
  }

  @Test
  void clientsKeepTheLastValueOfAnOversizePropertyWhenAComponentIsAdded() {
    Thing thing = world.spawn(Thing.class, null, it -> it.text = "fits");
    settle();
    thing.text = "x".repeat(2 << 20);
    assertThat(game.takeErrors(this::settle)).hasSize(1);
    assertThat(game.copyOf(thing, client).text).isEqualTo("fits");

    thing.addComponent(Gem.class);
    NetClient late = game.join();
    settle();

    assertThat(game.copyOf(thing, client).text).isEqualTo("fits");
    assertThat(game.copyOf(thing, late).text).isEqualTo("fits");
  }

  @Test
  void anActorHandedToANewlySpawnedOwnerStaysOnTheClient() {
    Thing first = world.spawn(Thing.class);
    Thing item = world.spawn(Thing.class, first, it -> it.setRelevancy(Relevancy.AS_OWNER));
    settle();
    Thing copy = game.copyOf(item, client);

    item.setOwner(world.spawn(Thing.class));
    settle();

    assertThat(game.copyOf(item, client)).isNotNull().isSameAs(copy);
  }

  @Test
  void aRuleThatChangesTheWorldIsRefusedAndHidesItsActor() {
    Thing thing = world.spawn(Thing.class);
    thing.setRelevancyRule(
        viewer -> {
          thing.destroy();
          return true;
        });

    assertThat(game.takeErrors(this::settle))
        .isNotEmpty()
        .allSatisfy(error -> assertThat(error).hasMessageContaining("may only read"));
    assertThat(thing.isDestroyed()).isFalse();
    assertThat(client.world().actors(Thing.class)).isEmpty();
  }

  @Test
  void anErrorListenerMayKickAndDestroyForARuleThatThrew() {
    Thing mine = world.spawn(Thing.class, player);
    settle();
    Thing copy = game.copyOf(mine, client);

    mine.clientSay("goodbye");
    Thing ruled = world.spawn(Thing.class);
    ruled.setRelevancyRule(
        viewer -> {
          throw new IllegalStateException("broken rule");
        });
    game.server()
        .onError(
            error -> {
              player.kick();
              ruled.destroy();
            });
    assertThat(game.takeErrors(() -> game.runUntil(client::isClosed)))
        .isNotEmpty()
        .allSatisfy(error -> assertThat(error).hasMessage("broken rule"));

    assertThat(copy.heard).containsExactly("goodbye");
  }

  @Test
  void spawnAndDespawnListenersComeInPairsForAnActorThatDestroysItselfAsItBegins() {
    List<Thing> entered = new ArrayList<>();
    List<Thing> left = new ArrayList<>();
    world.onSpawn(Thing.class, entered::add);
    world.onDespawn(Thing.class, left::add);

    world.spawn(Thing.class, null, it -> it.onBegin = it::destroy);

    assertThat(left).isEqualTo(entered);
  }

  @Test
  void anErrorFromAMarshalerIsReportedAndTheRestIsSent() {
    world.spawn(Brittle.class);
    Thing thing = world.spawn(Thing.class, null, it -> it.text = "sent");

    assertThat(game.takeErrors(this::settle))
        .singleElement()
        .satisfies(error -> assertThat(error).hasCauseInstanceOf(AssertionError.class));
    assertThat(game.copyOf(thing, client).text).isEqualTo("sent");
  }

  @Test
  void aTornOffActorOwnsNothingThatReplicates() {
    Thing parent = world.spawn(Thing.class, player);
    Thing child = world.spawn(Thing.class, parent);
    List<Throwable> refusals = new ArrayList<>();
    child.onNextOwner = () -> refusals.add(catchThrowable(() -> child.setOwner(parent)));

    parent.tearOff();

    assertThat(refusals).singleElement().isInstanceOf(RuntimeException.class);
    assertThat(child.owner()).isNull();
  }
}
