package dev.ghostline.gameplay.ride;

import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetSet;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Commands;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import dev.ghostline.gameplay.prediction.Pushing;
import dev.ghostline.gameplay.prediction.Steps;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** Walks, on the barge while it is over its deck; moves tokens; and throws pebbles. */
@NetClass
public class Sailor extends Prop {
  public static final float SPEED = 3;

  public record Input(int x, int z, boolean toss) {}

  /** With a ground, it is along that one's axes. */
  public record State(long ground, float x, float z) {}

  /**
   * Takes a token from the chest, or puts it back. A negative one is a leap of that many metres.
   */
  public record Move(int token, boolean take) {}

  /** It is in the engine only while the world has one. */
  @NetClass
  public abstract static class Legs extends PredictedMovement<Input, State>
      implements Grounded<State>, Pushing<State> {
    public final Steps steps = Steps.of(this);
    public final List<Integer> inputs = new ArrayList<>();
    public Input input = new Input(0, 0, false);
    public int replayedSteps;
    public int dueInOnInput;
    Runnable whenStepping = () -> {};

    Legs() {
      super(Harbour.RATE, new State(0, 0, 0));
    }

    private Sailor sailor() {
      return (Sailor) actor();
    }

    @Override
    protected Input sampleInput() {
      Input sampled = input;
      input = new Input(input.x, input.z, false);
      return sampled;
    }

    @Override
    protected Input idleInput(State state) {
      return new Input(0, 0, false);
    }

    @Override
    protected State step(State state, Input now, float seconds) {
      replayedSteps += steps.isResimulated() ? 1 : 0;
      whenStepping.run();
      Vector3f place = new Vector3f(state.x, 0, state.z);
      sailor().hands.due().forEach(move -> place.x -= Math.min(0, move.token));
      Vector3f velocity =
          new Vector3f(now.x, 0, now.z).mul(SPEED / Math.max(1, Vector3f.length(now.x, 0, now.z)));
      if (!world().actors(Yard.class).isEmpty()) {
        sailor().body.disc.place.set(place);
        sailor().body.disc.velocity.set(velocity);
        return state;
      }
      return walk(groundOf(state), place.fma(seconds, velocity));
    }

    private State walk(NetTransform ground, Vector3f place) {
      if (ground != null) {
        boolean stays = isOverDeck(place);
        Vector3f next = stays ? place : steps.toWorld(ground, place);
        return new State(stays ? ground.actor().netId() : 0, next.x, next.z);
      }
      for (Barge barge : world().actors(Barge.class)) {
        Vector3f aboard = steps.toLocal(barge.transform, new Vector3f(place));
        // Well inside the edge, so that a step off is not undone at once.
        if (isOverDeck(new Vector3f(aboard).mul(1.05f))) {
          return new State(barge.netId(), aboard.x, aboard.z);
        }
      }
      return new State(0, place.x, place.z);
    }

    private static boolean isOverDeck(Vector3f place) {
      return Math.max(Math.abs(place.x), Math.abs(place.z)) <= Barge.HALF_SIDE;
    }

    @Override
    public State afterPhysics(State state) {
      return new State(state.ground, sailor().body.disc.place.x, sailor().body.disc.place.z);
    }

    @Override
    public NetTransform groundOf(State state) {
      return world().findActor(state.ground) instanceof Prop ground ? ground.transform : null;
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, state.z);
      rotation.identity();
    }

    @Override
    protected void onInput(Input now, double viewTime) {
      inputs.add(steps.number());
      dueInOnInput += sailor().hands.due().size();
      if (now.toss) {
        sailor().toss(steps.number(), steps.toWorld(sailor().transform, new Vector3f(0, 1, 0)));
      }
    }
  }

  @NetClass
  public abstract static class Hands extends Commands<Move> {
    public final List<Move> ran = new ArrayList<>();

    /** On the server, the number of the step that came before each. */
    public final List<Integer> ranAfter = new ArrayList<>();

    public final List<Boolean> answers = new ArrayList<>();

    Runnable whenRun = () -> {};
    Runnable whenAnswered = () -> {};

    @Override
    protected boolean isValid(Move move) {
      return move.token < Chest.TOKENS;
    }

    @Override
    protected boolean run(Move move) {
      Sailor sailor = (Sailor) actor();
      ran.add(move);
      whenRun.run();
      ranAfter.add(sailor.legs.steps.number());
      if (move.token < 0) {
        return true;
      }
      Chest chest = world().actors(Chest.class).get(0);
      if (!(move.take ? chest.tokens : sailor.bag).remove(move.token)) {
        return false;
      }
      (move.take ? sailor.bag : chest.tokens).add(move.token);
      world().togetherForOwner(sailor, chest);
      return true;
    }

    @Override
    protected void onAnswer(Move move, boolean accepted) {
      answers.add(accepted);
      whenAnswered.run();
    }
  }

  /** What a player is shown of both. */
  public record Stock(List<Integer> bag, List<Integer> chest) {
    Stock after(Move move) {
      if ((move.take ? chest : bag).remove((Integer) move.token)) {
        (move.take ? bag : chest).add(move.token);
      }
      return this;
    }
  }

  public final Legs legs = addComponent(Legs.class);
  public final Hands hands = addComponent(Hands.class);
  public final PredictedSpawns spawns = addComponent(PredictedSpawns.class);
  public final Crate.Body body = addComponent(Crate.Body.class);

  @Replicated(condition = Condition.OWNER_ONLY)
  public final NetSet<Integer> bag = new NetSet<>();

  /** On the server, why it throws nothing; empty if it does not say. */
  public String refusal;

  public float pebbleLifeSeconds = 1.5f;

  public Stock stock() {
    return hands.predicted(
        new Stock(new ArrayList<>(bag), new ArrayList<>(world().actors(Chest.class).get(0).tokens)),
        Stock::after);
  }

  private void toss(int key, Vector3f from) {
    if (refusal == null) {
      spawns.spawn(
          key,
          Pebble.class,
          pebble -> {
            pebble.key = key;
            pebble.lifeSeconds = pebbleLifeSeconds;
            pebble.transform.setPosition(from);
          });
    } else if (!refusal.isEmpty()) {
      spawns.refuse(key, refusal);
    }
  }
}
