package dev.ghostline.archive.internal.replay.model;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.PropertyDescription;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.stream.IntStream;

/** Where a recorded class's properties lie among its slots. Immutable. */
public final class ClassLayout {
  /** How a property's value is kept. */
  public enum Storage {
    /** As a fixed number of integers. */
    SLOTS,
    /** As the bits of its encoding, or the bytes of a {@code NetBytes}. */
    BYTES,
    LIST,
    /** As the elements of a set or a map, which grow only at their end. */
    KEYED
  }

  private static final String CONTROLLER = "dev.ghostline.PlayerController";
  private static final String ACTOR = "dev.ghostline.Actor";

  /** Its place in the {@link Catalog}. */
  public final int number;

  public final ClassDescription description;
  public final boolean isActor;
  public final boolean isController;

  /** The bits of each slot, or {@link ValueType#VARYING}, and the property that it is of. */
  public final int[] widths;

  public final int[] propertyOfSlot;

  /** The properties that have no slots. */
  public final int[] variable;

  private final Storage[] storages;
  private final int[] firstSlots;

  ClassLayout(int number, ClassDescription description) {
    this.number = number;
    this.description = description;
    isActor = description.bases().contains(ACTOR);
    isController =
        description.name().equals(CONTROLLER) || description.bases().contains(CONTROLLER);
    storages = new Storage[description.properties().size()];
    firstSlots = new int[storages.length + 1];
    IntArrayList allWidths = new IntArrayList();
    IntArrayList owners = new IntArrayList();
    for (int property = 0; property < storages.length; property++) {
      PropertyDescription described = description.properties().get(property);
      int[] own = described.slotWidths();
      for (int i = 0; own != null && i < own.length; i++) {
        allWidths.add(own[i]);
        owners.add(property);
      }
      firstSlots[property + 1] = allWidths.size();
      storages[property] =
          switch (described.collection()) {
            case "NetList" -> Storage.LIST;
            case "NetSet", "NetMap" -> Storage.KEYED;
            default -> slotCount(property) > 0 ? Storage.SLOTS : Storage.BYTES;
          };
    }
    widths = allWidths.toIntArray();
    propertyOfSlot = owners.toIntArray();
    variable = IntStream.range(0, storages.length).filter(each -> slotCount(each) == 0).toArray();
  }

  public String name() {
    return description.name();
  }

  public int propertyCount() {
    return storages.length;
  }

  public Storage storageOf(int property) {
    return storages[property];
  }

  public int firstSlot(int property) {
    return firstSlots[property];
  }

  public int slotCount(int property) {
    return firstSlots[property + 1] - firstSlots[property];
  }
}
