package dev.ghostline.internal.state.model;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.bridge.PropertyMapping;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the properties of one class of actor or component lie among its slots and journals. */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
public final class PartLayout {
  /** Custom conditions can make endless combinations. */
  private static final int MOST_PROJECTIONS = 256;

  public final NetType<?> type;
  public final Field[] fields;

  /** The bits of each slot, or {@link ValueType#VARYING}. */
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

  /** Lays a class out as this build has it, but for any audiences that a server has dictated. */
  static PartLayout of(NetType<?> type, long @Nullable [] dictated) {
    Builder builder = new Builder();
    List<Property> properties = type.properties();
    long[] audiences = dictated != null ? dictated : Audiences.of(properties);
    for (int index = 0; index < properties.size(); index++) {
      builder.add(
          index, properties.get(index), properties.get(index).slotWidths(), audiences[index]);
    }
    return new PartLayout(type, builder);
  }

  /**
   * Lays a class out as an older build has it, under the present conditions. Each field has the
   * index and the property of the present one that it is made from.
   */
  static PartLayout of(PartLayout present, ClassMapping mapping) {
    Builder builder = new Builder();
    for (int i = 0; i < mapping.older.properties().size(); i++) {
      int[] widths = mapping.older.properties().get(i).slotWidths();
      PropertyMapping property = mapping.ofOlderProperty(i);
      if (property == null) {
        builder.passOver(widths);
      } else {
        Field source = present.fields[property.presentIndex()];
        builder.add(source.index(), source.property(), widths, source.audience());
      }
    }
    return new PartLayout(present.type, builder);
  }

  private PartLayout(NetType<?> type, Builder built) {
    this.type = type;
    fields = built.fields.toArray(new Field[0]);
    widths = built.widths.toIntArray();
    groups = built.groups.toIntArray();
    fieldsBySlot = built.fieldsBySlot.toArray(new Field[0]);
    journalCount = built.journals;
    long shown = Audiences.EVERYONE;
    boolean anyPolled = false;
    for (Field field : fields) {
      Property.Kind kind = field.property().kind();
      shown |= field.audience();
      anyPolled |= kind == Property.Kind.FIELD || kind == Property.Kind.IN_PLACE;
      if (field.audience() == Audiences.custom(customs.size())
          && field.property().condition() == Condition.CUSTOM) {
        customs.add(field);
      }
    }
    audiences = shown;
    polled = anyPolled || !customs.isEmpty();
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

  private static final class Builder {
    private static final int[] NO_SLOTS = {};

    final List<Field> fields = new ArrayList<>();
    final List<Field> fieldsBySlot = new ArrayList<>();
    final IntArrayList widths = new IntArrayList();
    final IntArrayList groups = new IntArrayList();
    int journals;

    private int[] previous = NO_SLOTS;
    private int group;

    void add(int index, Property property, int @Nullable [] slotWidths, long audience) {
      int[] own = requireNonNullElse(slotWidths, NO_SLOTS);
      int at = own.length == 0 ? journals++ : widths.size();
      Field field = new Field(index, property, storageOf(property, own), at, own.length, audience);
      fields.add(field);
      for (int i = 0; i < own.length; i++) {
        groups.add(groupOf(own, i));
        widths.add(own[i]);
        fieldsBySlot.add(field);
      }
      previous = own;
    }

    /**
     * A property that only the client has takes no slots, but still shapes the groups around it.
     */
    void passOver(int @Nullable [] slotWidths) {
      int[] own = requireNonNullElse(slotWidths, NO_SLOTS);
      for (int i = 0; i < own.length; i++) {
        groupOf(own, i);
      }
      previous = own;
    }

    private int groupOf(int[] own, int slot) {
      boolean continues =
          slot > 0
              ? own[slot - 1] == own[slot]
              : own.length == 1 && previous.length == 1 && previous[0] == own[0];
      group = continues ? group : widths.size();
      return group;
    }

    private static Field.Storage storageOf(Property property, int[] slotWidths) {
      if (property.kind() == Property.Kind.COLLECTION) {
        return property.isBytes() ? Field.Storage.BYTES : Field.Storage.ELEMENTS;
      }
      return slotWidths.length == 0 ? Field.Storage.BLOB : Field.Storage.SLOTS;
    }
  }
}
