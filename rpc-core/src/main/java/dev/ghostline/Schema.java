package dev.ghostline;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.bridge.Bridge;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.description.Versions;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.util.Facade;
import dev.ghostline.internal.util.Facades;
import dev.ghostline.internal.world.WorldFactory;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The classes that can replicate, which are all that a peer can make this side construct. Server
 * and client must list the same ones, in any order, apart from mods and from builds that the server
 * {@linkplain NetServer.Builder#alsoAccept also accepts}. Immutable, and may be shared by any
 * number of them.
 */
@SuppressWarnings("exports") // The base has no member that a game can see.
public final class Schema extends Facade<WorldFactory<World>> {
  final TypeTable types;

  /** By the name of their mod. The game's own are under an empty one. */
  private final Map<String, List<NetType<?>>> members;

  private Schema(String version, Map<String, List<NetType<?>>> members) {
    super(new WorldFactory<>(new TypeTable(version, members), World::new));
    this.members = members;
    types = Facades.engineOf(this).types();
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
    List<NetType<?>> own = new ArrayList<>(List.of(NetType.of(PlayerController$$Net.load())));
    own.addAll(typesOf(classes, List.of()));
    return new Schema("", Map.of("", own));
  }

  /** Some classes, and what they bring unless the game has that already. */
  private static List<NetType<?>> typesOf(Class<?>[] classes, List<NetType<?>> ofTheGame) {
    Set<NetType<?>> types = new HashSet<>();
    for (Class<?> javaClass : classes) {
      GeneratedTypes.factsOf(NetType.of(javaClass)).addTo(types);
    }
    ofTheGame.forEach(types::remove);
    for (Class<?> javaClass : classes) {
      types.add(NetType.of(javaClass));
    }
    return List.copyOf(types);
  }

  /**
   * This schema with the game's version, such as {@code 1.4.2}. That names a build, and tells a
   * client that is turned away who must update. It is no part of the {@link #hash}.
   *
   * @throws IllegalArgumentException unless it is numbers with dots between them, and at most a
   *     label such as {@code -beta}
   */
  public Schema withVersion(String version) {
    return new Schema(Versions.check(version), members);
  }

  /**
   * This schema with a mod: classes that either end may lack, from any class loader. There may be
   * 256 mods.
   *
   * @param name 1 to 64 of the characters {@code A-Z a-z 0-9 _ . -}
   * @throws IllegalArgumentException if it has that mod, or a class of one of those names, already
   */
  public Schema withMod(String name, Class<?>... classes) {
    Map<String, List<NetType<?>>> more = new HashMap<>(members);
    if (more.put(Description.checkMod(name), typesOf(classes, requireNonNull(members.get(""))))
        != null) {
      throw new IllegalArgumentException("The schema has the mod " + name + " already");
    }
    if (members.size() > Description.MOST_MODS) {
      throw new IllegalArgumentException("A schema has at most " + Description.MOST_MODS + " mods");
    }
    return new Schema(types.description().version(), more);
  }

  /**
   * All that this build sends, as text to check in with each release. It is the same on every
   * machine, and every later Ghostline reads it.
   */
  public String describe() {
    return DescriptionWriter.write(types.description());
  }

  /**
   * The changes since an older build that a server cannot bridge, each with the name of its member.
   * A game's own test can assert that there are none.
   *
   * @param description what that build's {@link #describe()} returned
   * @throws IllegalArgumentException if the text is damaged, with the number of the line
   */
  public List<String> problemsWith(String description) {
    return Bridge.between(DescriptionReader.read(description), types.description()).problems();
  }

  /**
   * What the handshake compares: a hash of every name, direction, type, enum constant and
   * quantization, and of the version of the protocol. Mods are no part of it.
   */
  public long hash() {
    return types.hash();
  }
}
