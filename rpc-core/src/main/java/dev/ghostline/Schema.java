package dev.ghostline;

import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.spi.NetType;
import java.util.HashSet;
import java.util.Set;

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
   * <p>The stubs of {@code Gun.class} are found by name. Where there is no reflection, pass {@code
   * Gun$$Net.load()}, which returns the same class.
   *
   * @throws IllegalArgumentException if one has no generated stubs, with what to add to the build
   * @throws IllegalStateException if the stubs of one are out of date, as when it was compiled with
   *     annotation processing off, or against another version of its base class
   */
  public static Schema of(Class<?>... classes) {
    Set<NetType<?>> members = new HashSet<>();
    members.add(NetType.of(PlayerController$$Net.load()));
    for (Class<?> javaClass : classes) {
      NetType.of(javaClass).addTo(members);
    }
    return new Schema(new TypeTable(members));
  }

  /**
   * What the handshake compares: a hash of every name, direction, type, enum constant and
   * quantization, and of the version of the protocol.
   */
  public long hash() {
    return types.hash();
  }
}
