package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Registration;
import dev.ghostline.testing.SimulatedGame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a world offers its actors: finding by id, the hook after the tick, and agreed limits. */
class WorldServicesTest {
  @NetClass
  static class Lamp extends Actor {
    final Bulb bulb = addComponent(Bulb.class);
    Runnable onTick = () -> {};
    Runnable onEnd = () -> {};

    @Override
    protected void tick(float seconds) {
      onTick.run();
    }

    @Override
    protected void endPlay(EndReason reason) {
      onEnd.run();
    }
  }

  @NetClass
  static class Bulb extends ActorComponent {}

  private static final Schema SCHEMA = Schema.of(Lamp.class, Bulb.class);

  private final SimulatedGame game = new SimulatedGame(SCHEMA);
  private final World world = game.server().world();
  private final Lamp lamp = world.spawn(Lamp.class);
  private final List<String> heard = new ArrayList<>();

  @AfterEach
  void close() {
    game.close();
  }

  @Test
  void anActorIsFoundByItsIdOnEachSideWhileItLives() {
    NetClient client = game.join();
    game.run(Duration.ofSeconds(1));
    long id = lamp.netId();

    assertThat(world.findActor(id)).isSameAs(lamp);
    assertThat(client.world().findActor(id)).isNotNull().isSameAs(game.copyOf(lamp, client));
    assertThat(world.findActor(lamp.bulb.netId())).isNull();
    assertThat(world.findActor(world.spawnLocal(Lamp.class).netId())).isNull();

    lamp.onEnd = () -> heard.add("found " + world.findActor(id));
    lamp.destroy();
    assertThat(heard).containsExactly("found null");
  }

  @Test
  void theHookAfterTheTickFollowsActorsAndTimersEvenInATickOfNoLength() {
    world.afterTick(
        () -> {
          throw new IllegalStateException("first");
        });
    world.afterTick(() -> heard.add("after"));
    lamp.onTick = () -> heard.add("actor");
    lamp.after(0, () -> heard.add("timer"));

    assertThat(
            game.takeErrors(
                () -> {
                  game.server().tickActors(0);
                  game.server().tickActors(0);
                }))
        .hasSize(2);

    assertThat(heard).containsExactly("actor", "timer", "after", "actor", "after");
  }

  @Test
  void aListenerEndsWithItsActorOrComponentOrSooner() {
    world.removeWith(lamp, world.afterTick(() -> heard.add("lamp")));
    world.removeWith(lamp.bulb, world.afterTick(() -> heard.add("bulb")));
    Registration early = world.removeWith(lamp, world.afterTick(() -> heard.add("early")));
    world.removeWith(lamp, world.onSpawn(Lamp.class, other -> heard.add("spawn")));
    lamp.onEnd = () -> world.spawn(Lamp.class);

    game.step();
    early.remove();
    lamp.bulb.destroy();
    game.step();
    lamp.destroy();
    world.removeWith(lamp, world.afterTick(() -> heard.add("too late")));
    game.step();

    assertThat(heard).containsExactly("lamp", "bulb", "early", "lamp");
  }

  @Test
  void bothEndsReadTheSameAgreedLimits() {
    Limits own = Limits.builder().datagramBytes(600).serverMessageBytes(5000).nesting(3).build();
    NetClient client =
        game.awaitJoin(game.connect(NetClient.builder(SCHEMA).limits(own), game.network().open()));
    PlayerController player = game.playerOf(client);

    assertThat(world.limitsOf(player))
        .isEqualTo(new ConnectionLimits(600, 440, 5000, 128 * 1024, 4096, 32, 16 * 1024))
        .isEqualTo(client.world().limitsOf(client.controller()));
    assertThatThrownBy(() -> world.limitsOf(client.controller()))
        .hasMessageContaining("not in this world");

    player.kick();
    assertThat(world.limitsOf(player)).isNull();
  }
}
