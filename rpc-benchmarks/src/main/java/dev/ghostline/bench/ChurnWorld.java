package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The server's side of the churn scenario: 50,000 actors that keep being changed and replaced. */
final class ChurnWorld {
  static final Schema SCHEMA = Schema.of(Walker.class, Aura.class, Rock.class, Crate.class);

  private static final int WALKERS = 5_000;
  private static final int AT_REST = 45_000;

  /** At the default cull distance, about 400 of the actors are then relevant to a player. */
  private static final float SIDE = 3_050;

  private static final float SPEED = 6;

  /** Moves on every tick. A player's pawn is one of these. */
  @NetClass
  abstract static class Walker extends Actor {
    @Replicated
    @Quantized(min = 0, max = SIDE, precision = 0.01)
    float x;

    @Replicated
    @Quantized(min = 0, max = SIDE, precision = 0.01)
    float y;

    @Replicated @Nullable Actor target;

    @Replicated(condition = Condition.OWNER_ONLY)
    int steers;

    private float speedX;
    private float speedY;

    @Server(reliable = true)
    abstract void serverSteer(float heading);

    boolean serverSteer_Validate(float heading) {
      return Math.abs(heading) < 7;
    }

    void serverSteer_Implementation(float heading) {
      speedX = SPEED * (float) Math.cos(heading);
      speedY = SPEED * (float) Math.sin(heading);
      steers++;
    }

    @NetMulticast(reliable = true)
    abstract void multicastShout();

    void multicastShout_Implementation() {}

    void walk(float seconds) {
      speedX = x + speedX * seconds < 0 || x + speedX * seconds > SIDE ? -speedX : speedX;
      speedY = y + speedY * seconds < 0 || y + speedY * seconds > SIDE ? -speedY : speedY;
      x += speedX * seconds;
      y += speedY * seconds;
      setNetPosition(x, y, 0);
    }
  }

  @NetClass
  static class Aura extends ActorComponent {
    @Replicated int strength;
  }

  /** Rests by being dormant. */
  @NetClass
  static class Rock extends Actor {
    @Replicated float x;
    @Replicated float y;
    @Replicated int ore;
  }

  /** Rests by having only pushed properties. */
  @NetClass
  abstract static class Crate extends Actor {
    @Replicated final NetList<Integer> items = new NetList<>();

    @Replicated
    abstract String getLabel();

    abstract void setLabel(String label);
  }

  private final World world;
  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Walker> walkers = new ArrayList<>();
  private final List<Walker> pawns = new ArrayList<>();
  private final List<Actor> atRest = new ArrayList<>();
  private double roundsDue;
  private long replaced;

  ChurnWorld(NetServer server, int players) {
    world = server.world();
    for (int i = 0; i < WALKERS - players; i++) {
      walkers.add(spawnWalker());
    }
    for (int i = 0; i < AT_REST; i++) {
      atRest.add(spawnAtRest(i));
    }
    server.onJoin(
        player -> {
          Walker pawn = spawnWalker();
          player.possess(pawn);
          pawns.add(pawn);
        });
  }

  /** How many actors have been destroyed and spawned anew. */
  long replaced() {
    return replaced;
  }

  /** Moves the walkers and, 50 times a second, makes one round of changes. */
  void advance(float seconds) {
    for (roundsDue += 50 * seconds; roundsDue >= 1; roundsDue--) {
      churn();
    }
    pawns.removeIf(Actor::isDestroyed);
    pawns.forEach(pawn -> pawn.walk(seconds));
    walkers.forEach(walker -> walker.walk(seconds));
  }

  private void churn() {
    walkers.set(random.nextInt(walkers.size()), spawnWalker()).destroy();
    int index = random.nextInt(AT_REST);
    atRest.set(index, spawnAtRest(index)).destroy();
    replaced += 2;

    Walker walker = walkers.get(random.nextInt(walkers.size()));
    walker.target = atRest.get(random.nextInt(AT_REST));
    walker.multicastShout();
    toggleAura(walkers.get(random.nextInt(walkers.size())));

    Actor disturbed = atRest.get(random.nextInt(AT_REST));
    if (disturbed instanceof Rock rock) {
      rock.ore++;
      rock.flushDormancy();
    } else if (disturbed instanceof Crate crate) {
      crate.items.remove(0);
      crate.items.add(random.nextInt(1000));
    }
  }

  private void toggleAura(Walker walker) {
    Aura aura = walker.component(Aura.class);
    if (aura == null) {
      walker.addComponent(Aura.class).strength = random.nextInt(100);
    } else {
      aura.destroy();
    }
  }

  private Walker spawnWalker() {
    return world.spawn(
        Walker.class,
        null,
        walker -> {
          walker.x = random.nextFloat(SIDE);
          walker.y = random.nextFloat(SIDE);
          walker.serverSteer(random.nextFloat(6.28f));
          walker.walk(0);
        });
  }

  private Actor spawnAtRest(int index) {
    float x = random.nextFloat(SIDE);
    float y = random.nextFloat(SIDE);
    Actor actor =
        index % 2 == 0
            ? world.spawn(
                Rock.class,
                null,
                rock -> {
                  rock.x = x;
                  rock.y = y;
                  rock.setDormant(true);
                })
            : world.spawn(
                Crate.class,
                null,
                crate -> {
                  crate.setLabel("crate " + index);
                  crate.items.addAll(List.of(1, 2, 3));
                });
    actor.setNetPosition(x, y, 0);
    return actor;
  }
}
