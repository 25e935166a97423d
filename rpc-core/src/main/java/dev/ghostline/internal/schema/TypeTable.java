package dev.ghostline.internal.schema;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Hashing;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The classes that a peer may make us construct, numbered in the order of their names. Immutable.
 */
public final class TypeTable {
  private static final int MOST_NAMED = 5;

  private final List<NetType<?>> types;
  private final Map<NetType<?>, Integer> ids = new HashMap<>();
  private final Map<String, Long> hashByName = new TreeMap<>();
  private final long hash;

  public TypeTable(Collection<NetType<?>> members) {
    List<NetType<?>> sorted = new ArrayList<>(new LinkedHashSet<>(members));
    sorted.sort(Comparator.comparing(GeneratedTypes::nameOf));
    types = List.copyOf(sorted);
    for (NetType<?> type : types) {
      ids.put(type, ids.size());
      hashByName.put(GeneratedTypes.nameOf(type), Hashing.of(type.signature()));
    }
    // Every search for sessions matches this hash, so with the version in it none finds another's.
    hash =
        Hashing.of(
            "protocol "
                + Wire.VERSION
                + "\n\n"
                + types.stream().map(NetType::signature).collect(Collectors.joining("\n\n")));
  }

  public long hash() {
    return hash;
  }

  public List<NetType<?>> types() {
    return types;
  }

  public int idOf(NetType<?> type) {
    Integer id = ids.get(type);
    if (id == null) {
      throw new IllegalArgumentException(
          GeneratedTypes.nameOf(type) + " is not in the schema: add it to Schema.of on both sides");
    }
    return id;
  }

  public NetType<?> read(BitReader in) {
    return types.get(in.readSmall(types.size() - 1));
  }

  /** Writes each class's name and hash, for a peer whose schema differs. */
  public BitWriter writeManifest(BitWriter out) {
    out.writeVar(types.size());
    hashByName.forEach(
        (name, classHash) -> {
          out.writeSized(name.getBytes(StandardCharsets.UTF_8));
          out.write(classHash, Long.SIZE);
        });
    return out;
  }

  /** Reads the server's manifest, and names the classes that differ from ours. */
  public String differences(BitReader in) {
    Map<String, Long> ours = new TreeMap<>(hashByName);
    List<String> found = new ArrayList<>();
    for (int left = in.readVar(Integer.MAX_VALUE); left > 0; left--) {
      String name = new String(in.readSized(1024), StandardCharsets.UTF_8);
      long theirs = in.read(Long.SIZE);
      Long own = ours.remove(name);
      if (own == null) {
        found.add(name + " is in the server's schema only");
      } else if (own != theirs) {
        found.add(name + " differs between server and client");
      }
    }
    ours.keySet().forEach(name -> found.add(name + " is in the client's schema only"));
    return String.join("; ", found.subList(0, Math.min(found.size(), MOST_NAMED)))
        + (found.size() > MOST_NAMED ? "; and " + (found.size() - MOST_NAMED) + " more" : "");
  }
}
