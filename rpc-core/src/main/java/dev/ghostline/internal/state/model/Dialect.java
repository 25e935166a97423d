package dev.ghostline.internal.state.model;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.bridge.PropertyMapping;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/**
 * How a client reads a server's state. If their builds differ, the server says so in its ACCEPT,
 * with the little that it cannot hide by converting values: which mods both have, and who sees each
 * property under its own conditions. A property that it lacks is shown to nobody, and so keeps its
 * constructor's value.
 *
 * <pre>
 * a bit for each of the client's mods | {1 small(class) var(audience) for each of its properties} 0
 * </pre>
 *
 * @param classes by their numbers on the wire
 * @param audiences for the classes in which they may not be this build's own
 */
@SuppressWarnings("deprecation") // NetType is deprecated for games.
public record Dialect(
    boolean isAdapted,
    List<NetType<?>> classes,
    Set<String> mods,
    Map<NetType<?>, long[]> audiences) {

  /** That of a server with exactly this build. */
  public static Dialect own(TypeTable table) {
    return sharing(table, /* isAdapted= */ false, () -> true);
  }

  private static Dialect sharing(TypeTable table, boolean isAdapted, BooleanSupplier hasNextMod) {
    List<NetType<?>> classes = new ArrayList<>(table.sets().get(0));
    Set<String> mods = new TreeSet<>();
    for (int set = 1; set < table.sets().size(); set++) {
      if (hasNextMod.getAsBoolean()) {
        classes.addAll(table.sets().get(set));
        mods.add(table.description().sets().get(set).mod());
      }
    }
    return new Dialect(isAdapted, classes, Collections.unmodifiableSet(mods), new HashMap<>());
  }

  public static Dialect read(BitReader in, TypeTable table) {
    Dialect dialect = sharing(table, /* isAdapted= */ true, in::readBit);
    while (in.readBit()) {
      NetType<?> type = dialect.readClass(in);
      long[] audiences = new long[type.properties().size()];
      Arrays.setAll(audiences, unused -> in.readVar());
      dialect.audiences.put(type, audiences);
    }
    return dialect;
  }

  public NetType<?> readClass(BitReader in) {
    return classes.get(in.readSmall(classes.size() - 1));
  }

  /** The server's half of {@link #read}. */
  public static void write(BitWriter out, TypeTable table, Layouts layouts, PeerBuild build) {
    build.sharedMods().forEach(out::writeBit);
    for (List<NetType<?>> set : table.sets()) {
      for (NetType<?> type : set) {
        ClassMapping mapping = build.mappingOf(type);
        if (mapping != null && mayDiffer(type, mapping, build)) {
          out.writeBit(true);
          out.writeSmall(build.idOf(type));
          writeAudiences(out, layouts.of(type), mapping);
        }
      }
    }
    out.writeBit(false);
  }

  /** The bits of custom conditions depend on the declaring classes, which no description names. */
  private static boolean mayDiffer(NetType<?> type, ClassMapping mapping, PeerBuild build) {
    return !mapping.hasSameState
        || (build.hasOlderEdition()
            && type.properties().stream().anyMatch(each -> each.condition() == Condition.CUSTOM));
  }

  private static void writeAudiences(BitWriter out, PartLayout present, ClassMapping mapping) {
    for (int i = 0; i < mapping.older.properties().size(); i++) {
      PropertyMapping property = mapping.ofOlderProperty(i);
      out.writeVar(property == null ? 0 : present.fields[property.presentIndex()].audience());
    }
  }
}
