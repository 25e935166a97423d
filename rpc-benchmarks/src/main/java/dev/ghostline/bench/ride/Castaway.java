package dev.ghostline.bench.ride;

import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetSet;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Commands;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import dev.ghostline.gameplay.prediction.Steps;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Walks on a raft or on the island, digs, throws stones, and moves items. */
@NetClass
class Castaway extends Piece {
  private static final float SPEED = 5.1f;

  record Input(int x, int z, boolean throwsStone) {}

  record State(long ground, float x, float z) {}

  enum Verb {
    DIG,
    TAKE,
    PUT
  }

  record Command(Verb verb, int what) {}

  @NetClass
  abstract static class Legs extends PredictedMovement<Input, State> implements Grounded<State> {
    Supplier<Input> keys = () -> new Input(0, 0, false);

    Legs() {
      super(RATE, new State(0, 0, 0));
    }

    @Override
    protected Input sampleInput() {
      return keys.get();
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0, 0, false);
    }

    @Override
    protected State step(State state, Input input, float seconds) {
      float x = state.x + input.x * SPEED * seconds;
      boolean barred = state.ground == 0 && ((Castaway) actor()).isBarredAt(x);
      return new State(state.ground, barred ? state.x : x, state.z + input.z * SPEED * seconds);
    }

    @Override
    public @Nullable NetTransform groundOf(State state) {
      return world().findActor(state.ground) instanceof Raft raft ? raft.transform : null;
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, state.z);
    }

    @Override
    protected void onInput(Input input, double viewTime) {
      if (input.throwsStone) {
        int key = Steps.of(this).number();
        ((Castaway) actor())
            .spawns.spawn(
                key,
                Stone.class,
                stone -> {
                  stone.key = key;
                  stone.transform.setPosition(position());
                });
      }
    }
  }

  @NetClass
  abstract static class Hands extends Commands<Command> {
    @Override
    protected boolean isValid(Command command) {
      return command.what >= 0 && command.what < Island.TILES;
    }

    @Override
    protected boolean run(Command command) {
      Castaway castaway = (Castaway) actor();
      Island island = castaway.island();
      world().togetherForOwner(castaway, island);
      if (command.verb == Verb.DIG) {
        island.dug.set(command.what, (byte) 1);
        return true;
      }
      return new Stock(castaway.bag, island.chest).move(command);
    }
  }

  record Stock(Set<Integer> bag, Set<Integer> chest) {
    boolean move(Command command) {
      boolean takes = command.verb == Verb.TAKE;
      return (takes ? chest : bag).remove(command.what) && (takes ? bag : chest).add(command.what);
    }
  }

  final Legs legs = addComponent(Legs.class);
  final Hands hands = addComponent(Hands.class);
  final PredictedSpawns spawns = addComponent(PredictedSpawns.class);

  @Replicated(condition = Condition.OWNER_ONLY)
  final NetSet<Integer> bag = new NetSet<>();

  Island island() {
    return world().actors(Island.class).get(0);
  }

  /** The first tile begins at an x of 1. */
  static int tileAt(float x) {
    return (int) Math.floor(x) - 1;
  }

  boolean isBarredAt(float x) {
    int tile = tileAt(x);
    return tile >= 0
        && tile < Island.TILES
        && island().dug.get(tile) == 0
        && !hands.unanswered().contains(new Command(Verb.DIG, tile));
  }

  Stock shownStock() {
    return hands.predicted(
        new Stock(new HashSet<>(bag), new HashSet<>(island().chest)),
        (stock, command) -> {
          stock.move(command);
          return stock;
        });
  }
}
