package dev.ghostline.examples.blaster.rules;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** Carries a player's controls to the server, and predicts where they lead. */
@NetClass
abstract class Movement extends PredictedMovement<Input, Motion> {
  private @Nullable Intent intent;

  Movement() {
    super(Rules.STEP_RATE, Motion.standing(new Vector3f(), 0));
  }

  @Override
  protected Input sampleInput() {
    if (intent == null) {
      intent = new Intent();
      intent.yaw = state().yaw();
    }
    Fighter fighter = fighter();
    world().service(Controls.class).read(fighter, intent);
    boolean secondSlot = fighter.hands.chooseSlot(intent);
    return new Input(
        intent.forward,
        intent.strafe,
        Intent.wrap(intent.yaw),
        intent.pitch,
        intent.jump,
        intent.aim,
        secondSlot,
        fighter.hands.chooseOrder(intent, secondSlot));
  }

  @Override
  protected Input idleInput(Motion motion) {
    return new Input(
        0, 0, motion.yaw(), 0, false, false, fighter().inventory.secondSlot, Order.NONE);
  }

  @Override
  protected Motion step(Motion motion, Input input, float seconds) {
    return Walking.step(Level.of(world()), motion, input, seconds);
  }

  @Override
  protected void locate(Motion motion, Vector3f position, Quaternionf rotation) {
    position.set(motion.x(), motion.y(), motion.z());
    rotation.rotationY(motion.yaw());
  }

  /**
   * The {@code _Validate} of the call that carries inputs. No lag explains a wrong fire delay, so
   * its sender is disconnected. A shot that is merely early is for {@link Combat} to ignore.
   */
  @Override
  protected boolean isValid(Input input) {
    Order order = input.order();
    return order.action() != Order.Action.FIRE
        || order.fireDelay() == order.weapon().trigger.delay();
  }

  @Override
  protected void onInput(Input input, double viewTime) {
    fighter().combat.step(input, viewTime);
  }

  private Fighter fighter() {
    return (Fighter) actor();
  }
}
