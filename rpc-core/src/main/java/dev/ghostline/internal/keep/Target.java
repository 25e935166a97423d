package dev.ghostline.internal.keep;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.world.Placements;
import org.jspecify.annotations.Nullable;

/**
 * What a saved reference names: something that was spawned, by the id that it has in every save, or
 * a part of the level.
 */
public sealed interface Target {
  record Spawned(long savedId) implements Target {}

  /**
   * A placed actor, or a component that its level gives it.
   *
   * @param className that of the actor
   * @param part as in {@link Placements#keyOf}
   */
  record Placed(String name, String className, String part) implements Target {}

  static void write(BitWriter out, @Nullable Target target) {
    if (target instanceof Spawned spawned) {
      out.writeWord(1, Byte.SIZE);
      out.write(spawned.savedId, Long.SIZE);
    } else if (target instanceof Placed placed) {
      out.writeWord(2, Byte.SIZE);
      Tokens.writeText(out, placed.name);
      Tokens.writeText(out, placed.className);
      Tokens.writeText(out, placed.part);
    } else {
      out.writeWord(0, Byte.SIZE);
    }
  }

  static @Nullable Target read(BitReader in) {
    return switch (in.readInt(Byte.SIZE)) {
      case 0 -> null;
      case 1 -> new Spawned(in.read(Long.SIZE));
      case 2 -> new Placed(Tokens.readText(in), Tokens.readText(in), Tokens.readText(in));
      default -> throw new MalformedException("a reference is of an unknown kind");
    };
  }
}
