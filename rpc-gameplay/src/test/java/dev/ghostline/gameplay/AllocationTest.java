package dev.ghostline.gameplay;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.match.GameMode;
import dev.ghostline.gameplay.match.GameState;
import dev.ghostline.gameplay.match.Phase;
import dev.ghostline.gameplay.match.PlayerState;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.rewind.Flight;
import dev.ghostline.gameplay.rewind.Hit;
import dev.ghostline.gameplay.rewind.Rewind;
import dev.ghostline.gameplay.rewind.Skeleton;
import dev.ghostline.gameplay.rewind.Volley;
import dev.ghostline.testing.SimulatedGame;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.joml.Vector3i;
import org.junit.jupiter.api.Test;

/** The build runs this without C2, so it holds without escape analysis. */
class AllocationTest {
  private static final Schema SCHEMA =
      Schema.of(
          Hero.class,
          Hat.class,
          Legs.class,
          NetTransform.class,
          PredictedInt.class,
          GameState.class,
          PlayerState.class);

  /** Its input and state are mutable, so the game's own code allocates nothing either. */
  @NetClass
  abstract static class Legs extends PredictedMovement<Vector3i, Vector3f> {
    private final Vector3i input = new Vector3i();

    Legs() {
      super(60, new Vector3f());
    }

    @Override
    protected Vector3i sampleInput() {
      return input.set(input.x > 0 ? -1 : 1, ((Hero) actor()).ammo.predict(-1), 0);
    }

    @Override
    protected Vector3i idleInput(Vector3f state) {
      return input.zero();
    }

    @Override
    protected Vector3f step(Vector3f state, Vector3i move, float seconds) {
      return state.add(move.x * seconds, 0, 0);
    }

    @Override
    protected void locate(Vector3f state, Vector3f position, Quaternionf rotation) {
      position.set(state);
    }

    @Override
    protected void onInput(Vector3i move, double viewTime) {
      if (hasAuthority()) {
        ((Hero) actor()).fire(move.y, viewTime);
      }
    }
  }

  @NetClass
  static class Hero extends Actor {
    final Legs legs = addComponent(Legs.class);
    final NetTransform transform = addComponent(NetTransform.class);
    final PredictedInt ammo = addComponent(PredictedInt.class);
    final Vector3f origin = new Vector3f(0, 0, -5);
    final Vector3f[] forward = {new Vector3f(0, 0, 2000)};
    final Hit hit = new Hit();
    final Volley volley = new Volley();
    final Flight flight = new Flight(new Vector3f(), 0, 1);
    Rewind rewind;
    int hits;
    float drawnAt;

    void fire(int request, double viewTime) {
      ammo.answer(request, -1);
      double time = rewind.shotTime(this, viewTime);
      flight.launch(time, origin, forward[0]);
      if (rewind.ray(this, time, origin, forward[0], 50, hit)
          && rewind.volley(this, time, origin, forward, 50, volley)
          && rewind.projectile(this, flight, hit)) {
        hits++;
      }
    }

    @Override
    protected void tick(float seconds) {
      drawnAt = transform.position().x();
    }
  }

  @NetClass
  static class Hat extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    float drawnAt;

    @Override
    protected void tick(float seconds) {
      drawnAt = transform.isShown() ? transform.position().x() : 0;
    }
  }

  @NetClass
  static class Rules extends GameMode<GameState, PlayerState> {
    final Skeleton skeleton = Skeleton.builder().box("all", 2, 2, 2).build();
    Rewind rewind;

    Rules() {
      super(GameState.class, PlayerState.class);
      setDuration(Phase.WARM_UP, 0);
    }

    @Override
    protected void onBegin() {
      rewind = world().spawnLocal(Rewind.class);
    }

    @Override
    protected void onPlayerReady(PlayerState player) {
      Hero hero = spawn(Hero.class, null, spawned -> spawned.rewind = rewind);
      rewind.track(
          hero,
          skeleton,
          pose -> pose.set(0, hero.transform.position(), hero.transform.rotation()));
      Hat hat = spawn(Hat.class, null, spawned -> {});
      hat.transform.attach(hero.transform, new Vector3f(0, 1, 0), new Quaternionf());
      rewind.track(
          hat, skeleton, pose -> pose.set(0, hat.transform.position(), hat.transform.rotation()));
      player.controller().possess(hero);
    }
  }

  @Test
  void aMatchWithPredictionCorrectionsAndShotsAllocatesNothing() {
    try (SimulatedGame game = Lines.game(1, Lines.STEADY, SCHEMA)) {
      game.server().world().spawnLocal(Rules.class);
      NetClient one = game.server().connectLocal();
      NetClient other = game.server().connectLocal();
      game.add(one);
      game.add(other);
      Lines.run(game, 5);
      Hero hero = (Hero) game.playerOf(one).pawn();
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      LongSupplier bytesInTenSeconds =
          () -> {
            long bytes = 0;
            for (int tick = 0; tick < 600; tick++) {
              long before = threads.getCurrentThreadAllocatedBytes();
              if (tick % 60 == 0) {
                hero.legs.setState(hero.legs.state().add(0, 0, 0.01f));
              }
              game.server().tick();
              one.tick();
              other.tick();
              bytes += threads.getCurrentThreadAllocatedBytes() - before;
              game.network().advanceNanos(16_666_667); // The work of the transport's thread.
            }
            return bytes;
          };

      // The best of three, since buffers grow and classes load in the first.
      long least = LongStream.generate(bytesInTenSeconds).limit(3).min().orElseThrow();

      assertThat(hero.hits).isGreaterThan(1800);
      assertThat(game.copyOf(hero, one).legs.corrections()).isEqualTo(30);
      assertThat(least).isZero();
    }
  }
}
