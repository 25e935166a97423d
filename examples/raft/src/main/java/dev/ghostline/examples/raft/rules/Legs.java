package dev.ghostline.examples.raft.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.gameplay.prediction.Pushing;
import dev.ghostline.gameplay.prediction.Steps;
import dev.ghostline.gameplay.prediction.Trig;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** How a sailor walks, swims, and steps on and off the raft. The engine does the moving. */
@NetClass
abstract class Legs extends PredictedMovement<Legs.Input, Motion>
    implements Grounded<Motion>, Pushing<Motion> {
  private static final float WALKING_SPEED = 3.5f;
  private static final float SWIMMING_SPEED = 2.5f;
  private static final float THROWING_SPEED = 10;

  /** One boards a little inside the edge, so that nobody on it steps on and off in turn. */
  private static final float BOARDING_MARGIN = 0.1f;

  /** The heading is along the axes of the sailor's ground. */
  record Input(
      boolean walks,
      @Quantized(min = -4, max = 4, precision = 0.01) float heading,
      boolean throwsItem) {}

  Legs() {
    super(Voyage.STEPS_PER_SECOND, Motion.onDeck(0, 0));
  }

  private Sailor sailor() {
    return (Sailor) actor();
  }

  @Override
  protected Input sampleInput() {
    Intent intent = world().service(Controls.class).read(sailor());
    sailor().intent = intent;
    if (intent.action() != null) {
      sailor().orders.attempt(intent.action(), intent.item());
    }
    boolean walks = sailor().seat == Sailor.STANDING && (intent.east() != 0 || intent.south() != 0);
    NetTransform ground = groundOf(state());
    double heading =
        Trig.atan2(intent.south(), intent.east())
            - (ground == null ? 0 : Motion.angleOf(ground.rotation()));
    return new Input(walks, walks ? Motion.wrap(heading) : 0, sailor().inHand != null);
  }

  @Override
  protected Input idleInput(Motion motion) {
    return new Input(false, 0, false);
  }

  @Override
  protected Motion step(Motion before, Input input, float seconds) {
    Motion motion = stepOnOrOff(input.walks() ? before.facing(input.heading()) : before);
    boolean swims = !motion.isAboard() && !Sea.isLand(motion.x(), motion.y());
    motion = motion.forwardAt(!input.walks() ? 0 : swims ? SWIMMING_SPEED : WALKING_SPEED);
    sailor().body.restore(motion);
    return motion;
  }

  @Override
  public Motion afterPhysics(Motion motion) {
    return sailor().body.save(motion);
  }

  /** Both ends take the raft to be where the player saw it. */
  private Motion stepOnOrOff(Motion motion) {
    Raft raft = Raft.of(world());
    if (motion.isAboard() || raft == null) {
      return Deck.contains(motion.position(), 0) ? motion : inWorld(motion);
    }
    Vector3f at = Steps.of(this).toLocal(raft.transform, motion.position());
    return Deck.contains(at, BOARDING_MARGIN)
        ? Motion.onDeck(at.x, at.y).facing(Motion.wrap(motion.angle() - angleOf(raft.transform)))
        : motion;
  }

  private Motion inWorld(Motion motion) {
    NetTransform ground = groundOf(motion);
    if (ground == null) {
      return motion;
    }
    Vector3f at = Steps.of(this).toWorld(ground, motion.position());
    return new Motion(false, at.x, at.y, Motion.wrap(motion.angle() + angleOf(ground)), 0, 0, 0);
  }

  private float angleOf(NetTransform ground) {
    return Motion.angleOf(Steps.of(this).rotationOf(ground, new Quaternionf()));
  }

  /** Both ends throw with the step's number as the key, which pairs the two actors. */
  @Override
  protected void onInput(Input input, double viewTime) {
    Sailor sailor = sailor();
    Item item = sailor.inHand;
    sailor.inHand = null;
    int key = Steps.of(this).number();
    if (item != null) {
      Motion flight = inWorld(sailor.motion()).forwardAt(THROWING_SPEED);
      LooseItem thrown =
          sailor.spawns.spawn(key, LooseItem.class, loose -> loose.launch(item, flight));
      if (hasAuthority()) {
        sailor.carry(sailor.carried(), thrown);
      }
    } else if (input.throwsItem()) {
      sailor.spawns.refuse(key, "the bag had no such item");
    }
  }

  @Override
  protected void locate(Motion motion, Vector3f position, Quaternionf rotation) {
    position.set(motion.x(), motion.y(), 0);
    rotation.rotationZ(motion.angle());
  }

  @Override
  public @Nullable NetTransform groundOf(Motion motion) {
    return motion.ground(world());
  }
}
