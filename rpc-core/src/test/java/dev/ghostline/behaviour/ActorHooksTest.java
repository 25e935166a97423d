package dev.ghostline.behaviour;

import static dev.ghostline.behaviour.TwoPlayers.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.Role;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.net.Registration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Construction, services, ticks, timers and local actors. */
class ActorHooksTest {
  @NetClass
  abstract static class Clock extends Actor {
    @Replicated String name = "";

    @Server(reliable = true)
    abstract void serverWind();

    @Client(reliable = true)
    abstract void clientRing();

    @NetMulticast(reliable = false)
    abstract void multicastChime();

    void serverWind_Implementation() {
      Journal.note(this, "wind");
    }

    void clientRing_Implementation() {
      Journal.note(this, "ring");
    }

    void multicastChime_Implementation() {
      Journal.note(this, "chime");
    }

    @Override
    protected void beginPlay() {
      Journal.note(this, "begin " + name);
    }

    @Override
    protected void endPlay(EndReason reason) {
      Journal.note(this, "end " + reason);
    }
  }

  @NetClass
  static class Ticker extends Actor {
    Runnable onTick = () -> {};

    @Override
    protected void tick(float seconds) {
      onTick.run();
    }
  }

  @NetClass
  static class Hand extends ActorComponent {
    Runnable onTick = () -> {};

    @Override
    protected void tick(float seconds) {
      onTick.run();
    }
  }

  @NetClass
  abstract static class Base extends Actor {
    abstract int size();
  }

  @RegisterExtension
  final TwoPlayers two = new TwoPlayers(Clock.class, Ticker.class, Hand.class, Base.class);

  private final List<String> log = new ArrayList<>();

  private Ticker ticker(String name) {
    return two.world.spawn(Ticker.class, null, ticker -> ticker.onTick = () -> log.add(name));
  }

  private void addHand(Actor actor, String name) {
    actor.addComponent(Hand.class).onTick = () -> log.add(name);
  }

  @Test
  void onConstructComesBeforeEveryHookAndOnSpawnAfterBeginPlay() {
    for (World world : List.of(two.world, two.ann.world())) {
      world.onConstruct(actor -> Journal.note(actor, "construct"));
      world.onSpawn(Clock.class, clock -> Journal.note(clock, "spawn"));
      world.onDespawn(Clock.class, clock -> Journal.note(clock, "despawn"));
    }

    Clock clock = two.world.spawn(Clock.class, null, made -> made.name = "ben");
    two.game.run(Duration.ofSeconds(1));
    clock.destroy();
    List<String> lines = two.settle();

    assertThat(on("server", lines))
        .containsExactly("construct", "begin ben", "spawn", "end DESTROYED", "despawn")
        .isEqualTo(on("ann", lines));
  }

  @Test
  void aRemovedListenerHearsNoMore() {
    Registration registration = two.world.onSpawn(Ticker.class, ticker -> log.add("spawn"));
    ticker("a");
    registration.remove();
    ticker("b");

    assertThat(log).containsExactly("spawn");
  }

  @Test
  void eachSideHasItsOwnServicesAndAMissingOneIsNamed() {
    assertThat(two.world.service(Journal.class).side()).isEqualTo("server");
    assertThat(two.bob.world().service(Journal.class).side()).isEqualTo("bob");
    assertThatThrownBy(() -> two.world.service(Random.class))
        .hasMessageContaining("java.util.Random");
  }

  @Test
  void aBaseClassOrOneOutsideTheSchemaCannotSpawn() {
    assertThatThrownBy(() -> two.world.spawn(Base.class))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("Base");
    assertThatThrownBy(() -> two.world.spawn(ValidateTest.Till.class))
        .hasMessageContaining("not in the schema");
    assertThat(two.world.actors(Actor.class)).containsExactly(two.annPlayer, two.bobPlayer);
  }

  @Test
  void actorsTickInSpawnOrderWithComponentsAfterTheirActor() {
    Clock still = two.world.spawn(Clock.class);
    Ticker first = ticker("first");
    ticker("second");
    addHand(first, "hand of first");
    addHand(still, "hand of still");

    two.game.step();

    assertThat(log).containsExactly("hand of still", "first", "hand of first", "second");
  }

  @Test
  void whatATickSpawnsWaitsAndWhatItDestroysIsSkipped() {
    Ticker first = ticker("first");
    Ticker doomed = ticker("doomed");
    ticker("last");
    first.onTick =
        () -> {
          doomed.destroy();
          ticker("new");
          first.destroy();
        };

    two.game.step();
    two.game.step();

    assertThat(log).containsExactly("last", "last", "new");
  }

  @Test
  void timersRunInGameTimeInOrderOfTheirDueTimes() {
    Actor actor = two.world.spawn(Clock.class);
    actor.after(1, () -> log.add("once"));
    actor.every(0.4, () -> log.add("again"));
    actor.after(0.1, () -> log.add("cancelled")).remove();

    for (int i = 0; i < 59; i++) {
      two.server.tickActors(1f / 60);
    }
    assertThat(log).containsExactly("again", "again");
    two.server.tickActors(1f / 60);
    assertThat(log).containsExactly("again", "again", "once");
    two.server.tickActors(10);
    assertThat(log).containsExactly("again", "again", "once", "again");
  }

  @Test
  void timersDieWithTheirActorOrComponent() {
    Actor actor = two.world.spawn(Clock.class);
    Hand hand = actor.addComponent(Hand.class);
    hand.every(0.3, () -> log.add("hand"));
    hand.after(0.4, hand::destroy);
    actor.after(1, actor::destroy);
    actor.after(1, () -> log.add("too late"));

    two.settle();

    assertThat(log).containsExactly("hand");
    assertThat(actor.isDestroyed()).isTrue();
  }

  @Test
  void everyCallOnALocalActorRunsWhereItIs() {
    for (Clock clock :
        List.of(
            two.world.spawnLocal(Clock.class, two.annPlayer),
            two.bob.world().spawnLocal(Clock.class))) {
      clock.serverWind();
      clock.clientRing();
      clock.multicastChime();
      assertThat(clock.role()).isEqualTo(Role.AUTHORITY);
      clock.destroy();
    }
    List<String> lines = two.settle();

    assertThat(on("server", lines))
        .containsExactly("begin ", "wind", "ring", "chime", "end DESTROYED")
        .isEqualTo(on("bob", lines));
    assertThat(on("ann", lines)).isEmpty();
  }

  @Test
  void theHostOfAListenServerSeesWhatARemotePlayerSees() {
    NetClient host =
        two.game.awaitJoin(
            two.game.add(
                two.server.connectLocal(
                    builder -> builder.service(Journal.class, two.journal("host")))));

    assertThat(on("host", play(host)))
        .containsExactly("begin own", "ring", "chime", "end DESTROYED")
        .isEqualTo(on("ann", play(two.ann)));
  }

  private List<String> play(NetClient client) {
    Clock clock =
        two.world.spawn(Clock.class, two.game.playerOf(client), made -> made.name = "own");
    two.game.runUntil(() -> two.game.copyOf(clock, client) != null);
    assertThat(two.game.copyOf(clock, client).isLocallyOwned()).isTrue();
    assertThat(clock.isLocallyOwned()).isFalse();
    two.game.copyOf(clock, client).serverWind();
    clock.clientRing();
    clock.multicastChime();
    two.game.run(Duration.ofSeconds(1));
    clock.destroy();
    List<String> lines = two.settle();
    assertThat(lines).containsOnlyOnce("server wind");
    return lines;
  }
}
