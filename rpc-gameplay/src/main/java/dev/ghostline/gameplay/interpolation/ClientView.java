package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.internal.View;

/** Where this client draws transforms. */
final class ClientView extends View {
  @Override
  protected void findOne(TransformCore transform, double viewTime, Placement into) {
    transform.findDrawn(viewTime, into);
  }

  /** Where one was or will be drawn at a view time. */
  static void findDrawn(NetTransform transform, double viewTime, Placement into) {
    TransformCore core = TransformCore.of(transform);
    ViewClock clock = ViewClock.of(transform.world());
    double ago = clock.time() - viewTime;
    Playback drawing = transform.interpolation();
    if (ago == 0) {
      into.set(core.current());
    } else if (drawing != null && !drawing.track.isEmpty()) {
      drawing.find(viewTime, into);
    } else if (core.parent != null) {
      core.findOnParent(clock.view, viewTime, into);
    } else {
      into.set(core.place);
      into.position.fma((float) -ago, transform.speedometer.velocity);
    }
  }

  @Override
  protected boolean isOnly() {
    return true;
  }
}
