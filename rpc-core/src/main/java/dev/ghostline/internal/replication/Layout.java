package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the properties of an actor and its components lie in a {@link Version}. They share one, so
 * that a client never has them from two different ticks.
 */
final class Layout {
  static final long EVERYONE = 1;
  static final long OWNER = 1 << 1;
  static final long OTHERS = 1 << 2;
  static final long AUTONOMOUS = 1 << 3;
  static final long SIMULATED = 1 << 4;
  private static final int FIRST_CUSTOM = 5;

  /** The audience of what travels only with the spawn. No mask has it. */
  private static final long NOBODY = 1L << 63;

  private static final int MOST_POOLED = 4096;
  private static final int MOST_PROJECTIONS = 256;

  final List<NetType<?>> types;
  final Field[] fields;
  final int[] widths;

  /** Neighbouring slots with the same number here tend to change by similar amounts. */
  final int[] groups;

  final int blobCount;

  /** For each custom bit of a mask, a field whose {@code visibleTo} decides it. */
  final List<Field> customs = new ArrayList<>();

  /** Whether a change can be noticed only by looking. */
  final boolean polled;

  /** The baseline of what is sent whole. */
  final Version zero;

  long projectionsMade;

  private final long audiences;
  private final Long2ObjectOpenHashMap<Projection> projections = new Long2ObjectOpenHashMap<>();
  private final @Nullable Projection[] initials;
  private final ArrayDeque<Version> pool = new ArrayDeque<>();

  Layout(List<NetType<?>> types) {
    this.types = types;
    List<Field> all = new ArrayList<>();
    IntArrayList slotWidths = new IntArrayList();
    IntArrayList slotGroups = new IntArrayList();
    int blobs = 0;
    boolean afterScalar = false;
    for (int part = 0; part < types.size(); part++) {
      List<Property> properties = types.get(part).properties();
      for (int index = 0; index < properties.size(); index++) {
        Property property = properties.get(index);
        int[] own = requireNonNullElse(property.slotWidths(), new int[0]);
        Field field =
            new Field(
                part,
                index,
                property,
                own.length == 0 ? blobs++ : slotWidths.size(),
                own.length,
                audienceOf(part, property));
        all.add(field);
        if (field.audience() == 1L << (FIRST_CUSTOM + customs.size())) {
          customs.add(field);
        }
        for (int i = 0; i < own.length; i++) {
          int last = slotWidths.size() - 1;
          boolean continues =
              last >= 0
                  && slotWidths.getInt(last) == own[i]
                  && (i > 0 || (afterScalar && own.length == 1));
          slotGroups.add(continues ? slotGroups.getInt(last) : last + 1);
          slotWidths.add(own[i]);
        }
        afterScalar = own.length == 1;
      }
    }
    fields = all.toArray(new Field[0]);
    widths = slotWidths.toIntArray();
    groups = slotGroups.toIntArray();
    blobCount = blobs;
    audiences = all.stream().mapToLong(Field::audience).reduce(EVERYONE, (a, b) -> a | b) & ~NOBODY;
    polled =
        !customs.isEmpty()
            || all.stream()
                .map(field -> field.property().kind())
                .anyMatch(kind -> kind == Property.Kind.FIELD || kind == Property.Kind.IN_PLACE);
    zero = new Version(widths.length, blobCount);
    initials = new Projection[types.size() * 2];
  }

  private long audienceOf(int part, Property property) {
    return switch (property.condition()) {
      case NONE -> EVERYONE;
      case OWNER_ONLY, INITIAL_OR_OWNER -> OWNER;
      case SKIP_OWNER -> OTHERS;
      case AUTONOMOUS_ONLY -> AUTONOMOUS;
      case SIMULATED_ONLY -> SIMULATED;
      case INITIAL_ONLY -> NOBODY;
      case CUSTOM -> customAudience(part, property);
    };
  }

  private long customAudience(int part, Property property) {
    for (Field known : customs) {
      if (known.part() == part
          && known.property().declarer() == property.declarer()
          && known.property().visibleTo().equals(property.visibleTo())) {
        return known.audience();
      }
    }
    if (1L << (FIRST_CUSTOM + customs.size()) == NOBODY) {
      throw new IllegalArgumentException(
          "An actor and its components may have at most "
              + customs.size()
              + " different visibleTo methods; "
              + property
              + " has one more");
    }
    return 1L << (FIRST_CUSTOM + customs.size());
  }

  /** The part of a mask that follows from a client's role. */
  long maskFor(boolean owner, boolean autonomous) {
    return (EVERYONE | (owner ? OWNER : OTHERS) | (autonomous ? AUTONOMOUS : SIMULATED))
        & audiences;
  }

  Projection project(long mask) {
    long known = mask & audiences;
    Projection projection = projections.get(known);
    if (projection == null) {
      if (projections.size() >= MOST_PROJECTIONS) {
        projections.clear();
      }
      projection = new Projection(this, known, field -> (field.audience() & known) != 0);
      projections.put(known, projection);
    }
    return projection;
  }

  /** What a part that is new to a client brings along once, beside what the mask shows. */
  Projection initialOf(int part, long mask) {
    int index = part * 2 + ((mask & OWNER) == 0 ? 0 : 1);
    Projection projection = initials[index];
    if (projection == null) {
      projection =
          new Projection(
              this,
              0,
              field -> field.part() == part && field.isInitial() && (field.audience() & mask) == 0);
      initials[index] = projection;
    }
    return projection;
  }

  /** A version with any contents. */
  Version take() {
    return pool.isEmpty() ? new Version(widths.length, blobCount) : pool.removeLast();
  }

  void recycle(Version version) {
    if (pool.size() < MOST_POOLED) {
      Arrays.fill(version.blobs, null);
      pool.addLast(version);
    }
  }
}
