package dev.ghostline.internal.state.capture;

import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.NetType;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The components that were added to an actor which had many already. A row has no slots for them,
 * since each one added would change the shape of every row. Their values travel in overlays, and
 * only those that changed are visited.
 */
final class LooseParts {
  /** In the order of their serials. */
  final Int2ObjectLinkedOpenHashMap<PartState> bySerial = new Int2ObjectLinkedOpenHashMap<>();

  /** Of all that it has ever had. */
  @SuppressWarnings("deprecation") // NetType is deprecated for games.
  final Set<NetType<?>> classes = new HashSet<>();

  /** These two may hold parts that have been removed. */
  final List<PartState> polled = new ArrayList<>();

  final List<PartState> pushed = new ArrayList<>();

  /** The head of a list by {@link PartState#changedStamp}. */
  @Nullable PartState lastChanged;

  void add(PartState part) {
    bySerial.put(part.part.serial(), part);
    classes.add(part.layout.type);
    if (part.layout.polled) {
      polled.add(part);
    }
    onPushed(part);
  }

  PartState remove(Part part) {
    PartState removed = bySerial.remove(part.serial());
    unlink(removed);
    // A capture weeds them out too, but nothing captures an actor that nobody sees.
    if (polled.size() + pushed.size() > 4 * bySerial.size() + 16) {
      polled.removeIf(other -> !has(other));
      pushed.removeIf(other -> !has(other));
    }
    return removed;
  }

  boolean has(PartState part) {
    return bySerial.containsKey(part.part.serial());
  }

  void onPushed(PartState part) {
    if (!part.pushed) {
      part.pushed = true;
      pushed.add(part);
    }
  }

  void onChanged(PartState part, long stamp) {
    unlink(part);
    part.changedStamp = stamp;
    part.older = lastChanged;
    if (lastChanged != null) {
      lastChanged.newer = part;
    }
    lastChanged = part;
  }

  private void unlink(PartState part) {
    if (part.older != null) {
      part.older.newer = part.newer;
    }
    if (part.newer != null) {
      part.newer.older = part.older;
    } else if (lastChanged == part) {
      lastChanged = part.older;
    }
    part.older = null;
    part.newer = null;
  }
}
