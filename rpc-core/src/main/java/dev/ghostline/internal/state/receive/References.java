package dev.ghostline.internal.state.receive;

import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Scene;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Knows which values on a client name which actors, so that they can be read again when one comes
 * or goes.
 */
final class References {
  private static final long[] NONE = {};

  /** A property, or an element of a collection. */
  abstract static class Holder {
    private long[] ids = NONE;

    int referenceCount() {
      return ids.length;
    }

    /** Something that it names has arrived, or has left. */
    abstract void onTargetChanged(boolean left);
  }

  private final Long2ObjectOpenHashMap<Set<Holder>> byTarget = new Long2ObjectOpenHashMap<>();

  /** The ids that were read since {@link #begin()}. */
  private final LongArrayList read = new LongArrayList();

  private final Scene scene;

  References(Scene scene) {
    this.scene = scene;
  }

  void begin() {
    read.clear();
  }

  @Nullable Part resolve(long id) {
    if (id == 0) {
      return null;
    }
    read.add(id);
    return scene.find(id);
  }

  boolean readAny() {
    return !read.isEmpty();
  }

  /** Makes the ids just read the ones that a holder names. */
  void assign(Holder holder) {
    if (wereJustRead(holder.ids)) {
      return;
    }
    release(holder);
    holder.ids = read.toLongArray();
    for (long id : holder.ids) {
      byTarget.computeIfAbsent(id, unused -> new ObjectLinkedOpenHashSet<>(2)).add(holder);
    }
  }

  private boolean wereJustRead(long[] ids) {
    boolean same = ids.length == read.size();
    for (int i = 0; same && i < ids.length; i++) {
      same = ids[i] == read.getLong(i);
    }
    return same;
  }

  void release(Holder holder) {
    for (long id : holder.ids) {
      Set<Holder> holders = byTarget.get(id);
      if (holders != null && holders.remove(holder) && holders.isEmpty()) {
        byTarget.remove(id);
      }
    }
    holder.ids = NONE;
  }

  void onArrived(long id) {
    onTargetChanged(id, false);
  }

  void onLeft(long id) {
    onTargetChanged(id, true);
  }

  private void onTargetChanged(long id, boolean left) {
    Set<Holder> holders = byTarget.get(id);
    if (holders != null) {
      for (Holder holder : holders) {
        holder.onTargetChanged(left);
      }
    }
  }
}
