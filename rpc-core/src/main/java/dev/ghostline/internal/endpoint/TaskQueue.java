package dev.ghostline.internal.endpoint;

import dev.ghostline.internal.world.Scene;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;

/** The tasks that any thread hands to the game thread. */
final class TaskQueue {
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private final AtomicInteger count = new AtomicInteger();
  private volatile boolean closed;

  /** Returns false if the task will never run. Any thread. */
  boolean post(Runnable task) {
    tasks.add(task);
    count.incrementAndGet();
    return !closed || !tasks.remove(task);
  }

  /** Runs only what is queued now, so that a task which queues itself cannot hold up the tick. */
  void runQueued(Scene scene) {
    for (int left = count.get() == 0 ? 0 : count.getAndSet(0);
        left > 0 && !scene.isHalted();
        left--) {
      scene.guarded(tasks.remove());
    }
  }

  /** Takes no more. Any thread may ask {@link #isClosed}. */
  void close() {
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  /** Runs what was accepted before the close. */
  void runRemaining(Scene scene) {
    for (Runnable task; (task = tasks.poll()) != null; ) {
      scene.guarded(task);
    }
  }
}
