package dev.ghostline.gameplay.ride;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.SharedBody;
import java.util.List;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** A disc on the barge's deck, or in the world if there is no barge. */
@NetClass
public class Crate extends Prop {
  public record State(float x, float z, float speedX, float speedZ) {}

  @NetClass
  public static class Body extends SharedBody<State> implements Grounded<State> {
    public final Yard.Disc disc = new Yard.Disc();

    Body() {
      super(new State(0, 0, 0, 0));
    }

    @Override
    protected State save(State last) {
      return new State(disc.place.x, disc.place.z, disc.velocity.x, disc.velocity.z);
    }

    @Override
    protected void restore(State state) {
      disc.place.set(state.x, 0, state.z);
      disc.velocity.set(state.speedX, 0, state.speedZ);
    }

    @Override
    protected void locate(State state, Vector3f position, Quaternionf rotation) {
      position.set(state.x, 0, state.z);
      rotation.identity();
    }

    @Override
    public NetTransform groundOf(State state) {
      List<Barge> barges = world().actors(Barge.class);
      return barges.isEmpty() ? null : barges.get(0).transform;
    }

    @Override
    protected void setSimulated(boolean simulated) {
      List<Yard.Disc> discs = Yard.discsOf(world());
      assertThat(discs.remove(disc)).isNotEqualTo(simulated);
      if (simulated) {
        discs.add(disc);
      }
    }
  }

  public final Body body = addComponent(Body.class, added -> added.disc.yields = true);

  public static Crate spawn(World world, float x, float z) {
    return world.spawn(Crate.class, null, crate -> crate.body.disc.place.set(x, 0, z));
  }
}
