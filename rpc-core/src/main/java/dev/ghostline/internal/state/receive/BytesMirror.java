package dev.ghostline.internal.state.receive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.state.codec.ByteCopy;
import dev.ghostline.internal.store.ByteStore;
import dev.ghostline.internal.store.Ranges;
import dev.ghostline.internal.world.Errors;
import org.jspecify.annotations.Nullable;

/** The mirror of a {@code NetBytes}. */
final class BytesMirror implements Mirror {
  private final ByteStore store;
  private final ByteCopy copy;
  private final Errors errors;
  private final Ranges changed = new Ranges();

  /** Only where it can be hidden again. */
  private final byte @Nullable [] original;

  BytesMirror(PartBinding.Member member, ByteStore store, ByteCopy copy, Errors errors) {
    this.store = store;
    this.copy = copy;
    this.errors = errors;
    original = !member.field.isConditional() ? null : store.bytes.clone();
    Mirror.guard(store, member);
  }

  @Override
  public boolean apply() {
    Ranges unseen = requireNonNull(copy.unseen);
    byte[] received = copy.bytes();
    unseen.merge();
    if (unseen.size() > 0 && received.length != store.bytes.length) {
      store.bytes = received.clone();
      changed.add(0, received.length);
    }
    for (int i = 0; i < unseen.size(); i++) {
      int from = unseen.from(i);
      int to = unseen.to(i);
      // An update repeats the edits that are not acknowledged yet, and the game has seen those.
      while (from < to && received[from] == store.bytes[from]) {
        from++;
      }
      while (from < to && received[to - 1] == store.bytes[to - 1]) {
        to--;
      }
      if (from < to) {
        System.arraycopy(received, from, store.bytes, from, to - from);
        changed.add(from, to);
      }
    }
    unseen.clear();
    return changed.size() > 0;
  }

  @Override
  public void tellListeners() {
    for (int i = 0; i < changed.size() && !store.watchers.isEmpty(); i++) {
      int from = changed.from(i);
      int to = changed.to(i);
      store.watchers.fire(watcher -> watcher.onChange(from, to), errors::report);
    }
    changed.clear();
  }

  @Override
  public void revert() {
    byte[] bytes = requireNonNull(original).clone();
    copy.set(bytes, bytes.length * Byte.SIZE);
  }
}
