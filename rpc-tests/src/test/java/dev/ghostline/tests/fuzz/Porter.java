package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Commands;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.PredictedSpawns;
import dev.ghostline.gameplay.prediction.Pushing;
import dev.ghostline.gameplay.prediction.SharedBody;
import dev.ghostline.gameplay.prediction.SharedPhysics;
import dev.ghostline.gameplay.prediction.Steps;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * A pawn that pushes, stands on a ground, gives commands and throws; or a crate, or that ground.
 */
@NetClass
class Porter extends Actor {
  private static final int RATE = 60;

  enum Tool {
    SPADE,
    HOOK,
    ROPE
  }

  record Command(Tool tool, float strength) {}

  record State(long ground, float x, float turn) {
    NetTransform groundIn(World world) {
      return world.findActor(ground) instanceof Porter porter ? porter.transform : null;
    }

    void locate(Vector3f position, Quaternionf rotation) {
      position.set(x, 0, 0);
      rotation.rotationY(turn);
    }
  }

  @NetClass
  abstract static class Legs extends PredictedMovement<Boolean, State>
      implements Grounded<State>, Pushing<State> {
    private final Steps steps = Steps.of(this);

    Legs() {
      super(RATE, new State(0, 0, 0));
    }

    @Override
    protected Boolean sampleInput() {
      actor().components(Hands.class).forEach(hands -> hands.issue(new Command(Tool.HOOK, 1)));
      return steps.number() % 7 == 0;
    }

    @Override
    protected Boolean idleInput(State state) {
      return false;
    }

    @Override
    protected State step(State state, Boolean throwing, float seconds) {
      if (groundOf(state) != null) {
        steps.toWorld(groundOf(state), new Vector3f());
      }
      return state;
    }

    @Override
    public State afterPhysics(State state) {
      return new State(state.ground, state.x + 0.1f, state.turn);
    }

    @Override
    public NetTransform groundOf(State state) {
      return state.groundIn(world());
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      state.locate(position, rotation);
    }

    @Override
    protected void onInput(Boolean throwing, double viewTime) {
      PredictedSpawns spawns = actor().component(PredictedSpawns.class);
      if (throwing && spawns != null && hasAuthority() && steps.number() % 2 == 0) {
        spawns.refuse(steps.number(), "no");
      } else if (throwing && spawns != null) {
        spawns.spawn(steps.number(), Porter.class, thrown -> {});
      }
    }
  }

  @NetClass
  abstract static class Hands extends Commands<Command> {
    private int runs;

    @Override
    protected boolean run(Command command) {
      if (!Float.isFinite(command.strength) || ++runs > 33 + world().serverTime() * RATE) {
        throw new AssertionError("The server ran " + command + " as number " + runs);
      }
      return runs % 3 != 0;
    }
  }

  @NetClass
  static class Weight extends SharedBody<State> implements Grounded<State> {
    State state = new State(0, 1, 0);

    Weight() {
      super(new State(0, 0, 0));
    }

    @Override
    protected State save(State last) {
      state = new State(state.ground, state.x, state.turn + 0.1f);
      return state;
    }

    @Override
    protected void restore(State restored) {
      state = restored;
    }

    @Override
    public NetTransform groundOf(State at) {
      return at.groundIn(world());
    }

    @Override
    protected void locate(State at, Vector3f position, Quaternionf rotation) {
      at.locate(position, rotation);
    }

    @Override
    protected void setSimulated(boolean simulated) {}
  }

  @NetClass
  static class Engine extends SharedPhysics {
    Engine() {
      super(RATE);
    }

    @Override
    protected void step(float seconds) {}
  }

  /** What a player possesses. */
  @NetClass
  static class Pawn extends Porter {
    final Hands hands = addComponent(Hands.class);
    final PredictedSpawns spawns = addComponent(PredictedSpawns.class);
    final Legs legs = addComponent(Legs.class);
  }

  final NetTransform transform = addComponent(NetTransform.class);
}
