package dev.ghostline.bench;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums up all that replicates of a world, controllers aside. It reads the game's own objects, and
 * so shares nothing with a recorder but the generated stubs.
 */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
final class StateDigest extends WireWriter {
  private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

  private long hash;

  long of(World world) {
    long sum = 0;
    for (Actor actor : world.actors(Actor.class)) {
      if (actor.netId() != 0 && !(actor instanceof PlayerController)) {
        for (Part part : Part.of(actor).entity().parts()) {
          sum += of(part);
        }
      }
    }
    return sum;
  }

  private long of(Part part) {
    hash = part.type().javaClass().getName().hashCode();
    putVarying(part.id());
    putVarying(part.entity().ownerId());
    for (Property property : part.type().properties()) {
      restart(new ValueRules(false, Integer.MAX_VALUE, Integer.MAX_VALUE));
      property.write(part.instance, this);
    }
    return hash;
  }

  @Override
  protected void putBits(long value, int width) {
    putVarying(value & Bits.mask(width));
  }

  @Override
  protected void putVarying(long value) {
    hash = Long.rotateLeft((hash ^ value) * ODD_MULTIPLIER, 29);
  }

  @Override
  protected void putBytes(byte[] bytes) {
    putVarying(Arrays.hashCode(bytes));
  }

  @Override
  protected void putAbsent(int slots) {}

  /** A client reads null where the server still names what it has destroyed. */
  @Override
  protected void putReference(@Nullable NetObject target) {
    putVarying(target == null || Part.of(target).isEnding() ? 0 : Part.of(target).id());
  }
}
