package dev.ghostline.internal.world;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.spi.NetObject;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.spi.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as packed bits: the arguments of a call, or a property of variable size. */
public final class BitsWriter extends WireWriter {
  public final BitWriter bits = new BitWriter();

  /** The actors and components that the values name, in order; null where a reference is. */
  public final List<@Nullable Part> references = new ArrayList<>();

  private final Scene scene;

  public BitsWriter(Scene scene) {
    this.scene = scene;
  }

  public BitsWriter start(ValueRules rules) {
    restart(rules);
    bits.clearAndShrink();
    references.clear();
    return this;
  }

  /** The part behind a reference, which must belong to this scene. */
  public static Part partIn(Scene scene, NetObject target) {
    Part part = Part.of(target);
    if (!part.isIn(scene)) {
      throw new IllegalArgumentException(part + " belongs to another world, or was never spawned");
    }
    return part;
  }

  @Override
  protected void putBits(long value, int width) {
    bits.write(value, width);
  }

  @Override
  protected void putVarying(long value) {
    bits.writeVar(Bits.zigzag(value));
  }

  @Override
  protected void putBytes(byte[] bytes) {
    bits.writeBytes(bytes, 0, bytes.length);
  }

  @Override
  protected void putAbsent(int slots) {}

  @Override
  protected void putReference(@Nullable NetObject target) {
    Part part = target == null ? null : partIn(scene, target);
    references.add(part);
    bits.writeVar(part == null ? 0 : part.id);
  }
}
