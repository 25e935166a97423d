package dev.ghostline.gameplay.interpolation;

import dev.ghostline.gameplay.internal.Links;
import dev.ghostline.gameplay.internal.Placement;
import dev.ghostline.gameplay.internal.TransformCore;
import dev.ghostline.gameplay.internal.View;

/** Where this client draws transforms. */
final class ClientView implements View {
  private int depth;

  @Override
  public void find(TransformCore transform, double viewTime, Placement into) {
    // Parents of different moments can form a circle, and a server may be wrong.
    if (depth > Links.DEEPEST) {
      into.set(transform.place);
      return;
    }
    depth++;
    transform.findDrawn(viewTime, into);
    depth--;
  }

  @Override
  public boolean isOnly() {
    return true;
  }
}
