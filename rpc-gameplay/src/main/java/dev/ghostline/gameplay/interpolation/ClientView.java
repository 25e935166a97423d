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

  @Override
  protected boolean isOnly() {
    return true;
  }
}
