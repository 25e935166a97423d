package dev.ghostline.internal.world;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The one thread that may use a server or client. Until the first tick, any may. */
public final class GameThread {
  private final AtomicReference<@Nullable Thread> owner = new AtomicReference<>();

  public void check() {
    Thread current = owner.get();
    if (current != null && current != Thread.currentThread()) {
      throw new IllegalStateException(
          "Thread \""
              + Thread.currentThread().getName()
              + "\" called into a world that thread \""
              + current.getName()
              + "\" owns. Pass the work to execute(...), or have the owner call handOver().");
    }
  }

  public boolean isCurrent() {
    return owner.get() == Thread.currentThread();
  }

  /** Makes this thread the owner, unless another is. */
  public void claim() {
    if (!isCurrent() && !owner.compareAndSet(null, Thread.currentThread())) {
      check();
    }
  }

  /** The same, but a thread that has ended no longer counts as the owner. */
  public void claimFromTheDead() {
    Thread current = owner.get();
    if (current != null && !current.isAlive()) {
      owner.compareAndSet(current, null);
    }
    claim();
  }

  public void release() {
    check();
    owner.set(null);
  }
}
