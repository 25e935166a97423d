package dev.ghostline.internal.state.model;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.annotation.Condition;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** Where the properties of one class of actor or component lie among its slots and journals. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
public final class PartLayout {
  /** Custom conditions can make endless combinations. */
  private static final int MOST_PROJECTIONS = 256;

  public final NetType<?> type;
  public final Field[] fields;

  /** The bits of each slot, or {@link Shape#VARYING}. */
  public final int[] widths;

  /** The field that each slot belongs to. */
  public final Field[] fieldsBySlot;

  public final int journalCount;

  /** For each custom bit of a part's mask, a field whose {@code visibleTo} decides it. */
  public final List<Field> customs = new ArrayList<>();

  /** The bits of a mask that make a difference to it. */
  public final long audiences;

  /** Whether a change can be noticed only by looking. */
  public final boolean polled;

  /** Neighbouring slots with the same number here tend to change by similar amounts. */
  final int[] groups;

  private final Long2ObjectOpenHashMap<Projection> projections = new Long2ObjectOpenHashMap<>(2);

  public PartLayout(NetType<?> type) {
    this.type = type;
    fields = new Field[type.properties().size()];
    IntArrayList slotWidths = new IntArrayList();
    IntArrayList slotGroups = new IntArrayList();
    List<Field> slotFields = new ArrayList<>();
    int journals = 0;
    long shown = Audiences.EVERYONE;
    boolean anyPolled = false;
    for (int index = 0; index < fields.length; index++) {
      Property property = type.properties().get(index);
      int[] own = requireNonNullElse(property.slotWidths(), new int[0]);
      int at = own.length == 0 ? journals++ : slotWidths.size();
      Field field =
          new Field(
              index, property, storageOf(property, own), at, own.length, audienceOf(property));
      fields[index] = field;
      shown |= field.audience();
      anyPolled |=
          property.kind() == Property.Kind.FIELD || property.kind() == Property.Kind.IN_PLACE;
      if (field.audience() == Audiences.custom(customs.size())
          && property.condition() == Condition.CUSTOM) {
        customs.add(field);
      }
      boolean afterScalar = index > 0 && fields[index - 1].slots() == 1;
      for (int i = 0; i < own.length; i++) {
        int last = slotWidths.size() - 1;
        boolean continues =
            last >= 0
                && slotWidths.getInt(last) == own[i]
                && (i > 0 || (afterScalar && own.length == 1));
        slotGroups.add(continues ? slotGroups.getInt(last) : last + 1);
        slotWidths.add(own[i]);
        slotFields.add(field);
      }
    }
    widths = slotWidths.toIntArray();
    groups = slotGroups.toIntArray();
    fieldsBySlot = slotFields.toArray(new Field[0]);
    journalCount = journals;
    audiences = shown;
    polled = anyPolled || !customs.isEmpty();
  }

  private static Field.Storage storageOf(Property property, int[] slotWidths) {
    if (property.kind() == Property.Kind.COLLECTION) {
      return property.isBytes() ? Field.Storage.BYTES : Field.Storage.ELEMENTS;
    }
    return slotWidths.length == 0 ? Field.Storage.BLOB : Field.Storage.SLOTS;
  }

  private long audienceOf(Property property) {
    return switch (property.condition()) {
      case NONE -> Audiences.EVERYONE;
      case OWNER_ONLY -> Audiences.OWNER;
      case SKIP_OWNER -> Audiences.OTHERS;
      case AUTONOMOUS_ONLY -> Audiences.AUTONOMOUS;
      case SIMULATED_ONLY -> Audiences.SIMULATED;
      case INITIAL_ONLY -> Audiences.INITIAL;
      case INITIAL_OR_OWNER -> Audiences.INITIAL | Audiences.OWNER;
      case CUSTOM -> customAudience(property);
    };
  }

  private long customAudience(Property property) {
    for (Field known : customs) {
      if (known.property().declarer() == property.declarer()
          && known.property().visibleTo().equals(property.visibleTo())) {
        return known.audience();
      }
    }
    Audiences.checkCustomCount(customs.size() + 1, property);
    return Audiences.custom(customs.size());
  }

  public Projection project(long mask) {
    long known = mask & audiences;
    Projection projection = projections.get(known);
    if (projection == null) {
      if (projections.size() >= MOST_PROJECTIONS) {
        projections.clear();
      }
      projection = new Projection(this, known);
      projections.put(known, projection);
    }
    return projection;
  }
}
