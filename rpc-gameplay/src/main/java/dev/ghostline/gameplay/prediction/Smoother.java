package dev.ghostline.gameplay.prediction;

import dev.ghostline.gameplay.internal.Format;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.interpolation.NetTransform;
import org.joml.Quaternionf;
import org.jspecify.annotations.Nullable;

/**
 * Where a client draws what it predicts: between its last two steps, plus a correction that fades.
 * All is relative to the ground of its last step.
 */
final class Smoother {
  private final PackedState<?> state;
  private final Placement previous = new Placement();
  private final Placement current = new Placement();
  private final Placement shown = new Placement();
  private final Placement inWorld = new Placement();
  private final Placement error = new Placement();

  /** In the world. */
  private final Placement before = new Placement();

  private final Quaternionf scratch = new Quaternionf();
  private @Nullable TransformCore ground;

  /** How long a correction takes. */
  float smoothingSeconds = 0.15f;

  private float glideSeconds;
  private float left;

  Smoother(PackedState<?> state) {
    this.state = state;
  }

  /** Shows the state as it is. */
  void reset() {
    ground = state.locate(current);
    previous.set(current);
    shown.set(current);
  }

  /** The state has moved on by a step. */
  void onStep() {
    previous.set(current);
    TransformCore next = state.locate(current);
    if (next != ground) {
      changeGround(next);
    }
  }

  private void changeGround(@Nullable TransformCore next) {
    scratch.set(previous.rotation).conjugate();
    if (ground != null) {
      previous.putOn(ground.current());
    }
    if (next != null) {
      previous.takeOff(next.current());
    }
    error.position.rotate(scratch.premul(previous.rotation).normalize());
    ground = next;
  }

  /** The ground of the last step, if the state no longer finds it. */
  @Nullable TransformCore lostGround() {
    return ground != null && state.ground() == null ? ground : null;
  }

  /** Before a correction rewrites the steps. */
  void remember(float blend) {
    show(blend, 0);
    before.set(inWorld());
  }

  /** After it: what is shown stays as it was, and glides from there. */
  void absorb(float blend) {
    glide(blend, Math.max(left, smoothingSeconds));
  }

  /** Shows another place in the world for now, and glides from there. */
  void glideFrom(Placement place, float blend, float seconds) {
    before.set(place);
    glide(blend, seconds);
  }

  private void glide(float blend, float seconds) {
    snap();
    show(blend, 0);
    if (ground != null) {
      before.takeOff(ground.current());
    }
    before.position.sub(shown.position, error.position);
    before.rotation.mul(shown.rotation.invert(scratch), error.rotation);
    glideSeconds = seconds;
    // The difference of two huge places can overflow.
    left = Format.isFinite(error.position, error.rotation) ? seconds : 0;
    show(blend, 0);
  }

  void snap() {
    left = 0;
  }

  void show(float blend, float elapsed) {
    previous.position.lerp(current.position, blend, shown.position);
    previous.rotation.nlerp(current.rotation, blend, shown.rotation);
    left = Math.max(0, left - elapsed);
    if (left > 0) {
      shown.position.fma(left / glideSeconds, error.position);
      shown.rotation.premul(scratch.identity().nlerp(error.rotation, left / glideSeconds));
    }
  }

  /** What is shown, on its ground as that is now. */
  Placement inWorld() {
    inWorld.set(shown);
    if (ground != null) {
      inWorld.putOn(ground.current());
    }
    return inWorld;
  }

  void drive(TransformCore transform, boolean jump) {
    transform.drive(ground, shown, jump);
  }

  /** Goes on from where a transform was drawn as a proxy, unless it has been teleported since. */
  void takeOver(NetTransform transform, float blend, float seconds) {
    TransformCore core = TransformCore.of(transform);
    if (transform.isShown()
        && core.jumpsAt <= transform.time()
        && core.teleports == transform.teleports()) {
      glideFrom(core.current(), blend, seconds);
    }
  }
}
