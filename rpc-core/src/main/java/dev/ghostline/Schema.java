package dev.ghostline;

import dev.ghostline.internal.graph.TypeTable;
import dev.ghostline.spi.NetType;
import java.util.stream.Stream;

/**
 * The classes that can replicate, which are all that a peer can make this side construct. Server
 * and client must list the same ones, in any order. Immutable, and may be shared by any number of
 * them.
 */
public final class Schema {
  final TypeTable types;

  private Schema(TypeTable types) {
    this.types = types;
  }

  /**
   * A schema of actor and component classes. {@link PlayerController} is always part of it.
   *
   * @throws IllegalArgumentException if one has no generated stubs, with what to add to the build
   * @throws IllegalStateException if one was compiled against another version of its base class
   */
  public static Schema of(Class<?>... classes) {
    return new Schema(
        new TypeTable(
            Stream.concat(Stream.of(PlayerController.class), Stream.of(classes))
                .<NetType<?>>map(NetType::of)
                .toList()));
  }

  /**
   * What the handshake compares: a hash of every name, direction, type, enum constant and
   * quantization.
   */
  public long hash() {
    return types.hash();
  }
}
