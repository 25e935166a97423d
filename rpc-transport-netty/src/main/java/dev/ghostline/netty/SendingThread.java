package dev.ghostline.netty;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Runs a transport's offloaded tasks in order, on a daemon thread that starts with the first. It is
 * not the event loop, because a tick's sending there would delay the arrival times. Any thread.
 */
final class SendingThread {
  static final String NAME = IoThread.NAME + "-send";

  private final RepeatedFailure failures = new RepeatedFailure("An offloaded task threw");
  private final ArrayDeque<Runnable> tasks = new ArrayDeque<>();
  private @Nullable Thread thread;
  private boolean stopped;

  synchronized void execute(Runnable task) {
    if (stopped) {
      return;
    }
    if (thread == null) {
      Thread created = new Thread(this::work, NAME);
      created.setDaemon(true);
      created.start();
      thread = created;
    }
    tasks.addLast(task);
    notifyAll();
  }

  /** Lets the tasks that it has run, and waits for the thread to end unless this is it. */
  void stop() {
    Thread running;
    synchronized (this) {
      stopped = true;
      running = thread;
      notifyAll();
    }
    IoThread.join(running);
  }

  private void work() {
    for (Runnable task = take(); task != null; task = take()) {
      try {
        task.run();
      } catch (RuntimeException | Error e) {
        failures.log(null, e);
      }
    }
  }

  private synchronized @Nullable Runnable take() {
    while (tasks.isEmpty() && !stopped) {
      try {
        wait();
      } catch (InterruptedException ignored) {
        // Only stop() ends this thread, or the server would fall silent.
      }
    }
    return tasks.pollFirst();
  }
}
