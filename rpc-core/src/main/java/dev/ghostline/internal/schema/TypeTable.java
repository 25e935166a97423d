package dev.ghostline.internal.schema;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.ClassSet;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.io.Hashing;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * The classes that a peer may make us construct: the game's own, and then those of each mod. Mods
 * and the classes within a set are in the order of their names. Immutable.
 */
public final class TypeTable {
  /** Where a class is: its set, and its number there. */
  record Position(int set, int id) {}

  private final Description description;
  private final List<List<NetType<?>>> sets = new ArrayList<>();
  private final Map<NetType<?>, Position> positions = new HashMap<>();
  private final Map<String, Long> classHashes = new TreeMap<>();
  private final long[] setHashes;
  private final long fullHash;

  /** The game's own classes are under an empty name. */
  public TypeTable(String version, Map<String, List<NetType<?>>> members) {
    List<ClassSet> described = new ArrayList<>();
    Map<String, String> homes = new HashMap<>();
    new TreeMap<>(members).forEach((mod, types) -> described.add(add(mod, types, homes)));
    description = new Description(version, List.copyOf(described));
    described
        .get(0)
        .classes()
        .forEach(type -> classHashes.put(type.name(), Hashing.of(type.signature())));
    setHashes = described.stream().mapToLong(set -> set.hash(Wire.VERSION)).toArray();
    fullHash = setHashes.length == 1 ? setHashes[0] : Hashing.of(Arrays.toString(setHashes));
  }

  private ClassSet add(String mod, List<NetType<?>> types, Map<String, String> homes) {
    Map<NetType<?>, ClassDescription> described = new LinkedHashMap<>();
    types.forEach(
        type -> described.computeIfAbsent(type, unused -> GeneratedTypes.factsOf(type).describe()));
    List<NetType<?>> sorted = new ArrayList<>(described.keySet());
    sorted.sort(Comparator.comparing(type -> requireNonNull(described.get(type)).name()));
    List<ClassDescription> classes = new ArrayList<>();
    for (NetType<?> type : sorted) {
      ClassDescription next = requireNonNull(described.get(type));
      String home =
          GeneratedTypes.factsOf(type).name()
              + (mod.isEmpty() ? " in the game" : " in the mod " + mod);
      String earlier = homes.put(next.name(), home);
      if (earlier != null) {
        throw new IllegalArgumentException(
            "A schema has " + next.name() + " twice: as " + earlier + ", and as " + home);
      }
      positions.put(type, new Position(sets.size(), classes.size()));
      classes.add(next);
    }
    sets.add(List.copyOf(sorted));
    return new ClassSet(mod, List.copyOf(classes));
  }

  public Description description() {
    return description;
  }

  /** Of the game's own classes. */
  public long hash() {
    return setHashes[0];
  }

  /** Of those and all mods. Two ends with the same one need no adapting. */
  public long fullHash() {
    return fullHash;
  }

  /** Of the game's own classes, by their names. */
  Map<String, Long> classHashes() {
    return Collections.unmodifiableMap(classHashes);
  }

  long hashOf(int set) {
    return setHashes[set];
  }

  public List<Long> modHashes() {
    return LongStream.of(setHashes).skip(1).boxed().collect(Backports.toList());
  }

  /** The classes of each set. */
  public List<List<NetType<?>>> sets() {
    return Collections.unmodifiableList(sets);
  }

  /** Throws unless the class is in the table. */
  public void require(NetType<?> type) {
    positionOf(type);
  }

  Position positionOf(NetType<?> type) {
    Position position = positions.get(type);
    if (position == null) {
      throw new IllegalArgumentException(
          GeneratedTypes.factsOf(type).name()
              + " is not in the schema: add it to Schema.of on both sides");
    }
    return position;
  }
}
