package dev.ghostline.gameplay.referee;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import java.util.ArrayList;
import java.util.List;

/** Something that the server moves, and that a client draws. */
@NetClass
class Body extends Actor {
  final NetTransform transform = addComponent(NetTransform.class);

  /** On the server, what it does in each tick. */
  Runnable script = () -> {};

  /** On a client, the times of the updates that came. */
  final List<Double> updateTimes = new ArrayList<>();

  @Override
  protected void tick(float seconds) {
    script.run();
  }

  /** Comes after each frame, since only the transform hears of its updates. */
  void noteUpdate() {
    if (updateTimes.isEmpty() || updateTimes.get(updateTimes.size() - 1) < updateTime()) {
      updateTimes.add(updateTime());
    }
  }
}
