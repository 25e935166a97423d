package dev.ghostline.bench.ride;

import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.SharedBody;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A body on the {@link Dock}. */
@NetClass
class Crate extends Piece {
  @NetClass
  static class Shared extends SharedBody<Dock.Motion> {
    Dock.Thing thing = new Dock.Thing(/* walks= */ false);

    Shared() {
      super(Dock.Motion.at(0, 0));
    }

    @Override
    protected Dock.Motion save(Dock.Motion last) {
      return thing.save();
    }

    @Override
    protected void restore(Dock.Motion motion) {
      thing.restore(motion);
      // dyn4j finds contacts at the end of a step, and those belong to where the bodies were.
      Dock.of(world()).engine.setUpdateRequired(true);
    }

    @Override
    protected void locate(Dock.Motion motion, Vector3f position, Quaternionf rotation) {
      motion.locate(position, rotation);
    }

    @Override
    protected void setSimulated(boolean simulated) {
      if (simulated) {
        Dock.of(world()).engine.addBody(thing);
      } else {
        Dock.of(world()).engine.removeBody(thing);
      }
    }
  }

  final Shared body = addComponent(Shared.class);
}
