package dev.ghostline.gameplay.ride;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.prediction.SharedPhysics;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3f;

/** An engine of discs on the barge's deck. Those that move by themselves push the others aside. */
@NetClass
public class Yard extends Actor {
  public static final float DIAMETER = 1;

  /** One body. */
  public static final class Disc {
    final Vector3f place = new Vector3f();
    final Vector3f velocity = new Vector3f();
    boolean yields;
  }

  @NetClass
  public static class Engine extends SharedPhysics {
    public int steps;

    Engine() {
      super(Harbour.RATE);
    }

    @Override
    protected void step(float seconds) {
      steps++;
      List<Disc> discs = discsOf(world());
      discs.forEach(disc -> keepAboard(disc.place.fma(seconds, disc.velocity), 0));
      for (Disc crate : discs) {
        for (Disc pusher : discs) {
          Vector3f apart = new Vector3f(crate.place).sub(pusher.place);
          if (crate.yields && !pusher.yields && apart.length() < DIAMETER && apart.length() > 0) {
            // No faster than a sailor walks, even where it is wedged.
            float way = Math.min(DIAMETER - apart.length(), Sailor.SPEED * seconds);
            keepAboard(crate.place.add(apart.normalize(way)), DIAMETER / 2);
          }
        }
      }
    }

    private static void keepAboard(Vector3f place, float margin) {
      float most = Barge.HALF_SIDE - margin;
      place.min(new Vector3f(most)).max(new Vector3f(-most));
    }
  }

  private static final class Discs {
    final List<Disc> all = new ArrayList<>();
  }

  public final Engine engine = addComponent(Engine.class);

  Yard() {
    setRelevancy(Relevancy.ALWAYS);
  }

  public static List<Disc> discsOf(World world) {
    return world.subsystem(Discs.class, unused -> new Discs()).all;
  }
}
