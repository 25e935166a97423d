package dev.ghostline.netty;

import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.Future;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One event loop on one daemon thread. Any thread. */
final class IoThread {
  static final String NAME = "ghostline-net";

  private static final long ALIVE_CHECK_MILLIS = 100;

  final Backend backend;
  final EventLoop loop;

  /** The queues that it fills, at which a game thread must not go on waiting once it has died. */
  final List<ReceiveQueue> queues = new CopyOnWriteArrayList<>();

  // Linked in advance, since that takes memory, which a dying loop may lack.
  private final Consumer<ReceiveQueue> endWait = ReceiveQueue::endWait;

  private volatile @Nullable Thread thread;
  private volatile @Nullable Throwable causeOfDeath;

  IoThread(Backend backend) {
    this.backend = backend;
    ThreadFactory daemons = new DefaultThreadFactory(NAME, /* daemon= */ true);
    ThreadFactory remembering =
        task -> {
          Thread created = daemons.newThread(task);
          thread = created;
          return created;
        };
    // Not a group: its shutdown would start Netty's global thread, which is no daemon and lingers.
    this.loop =
        new SingleThreadIoEventLoop(null, remembering, backend.handlerFactory()) {
          @Override
          protected void run() {
            try {
              super.run();
            } catch (RuntimeException | Error e) {
              causeOfDeath = e;
              queues.forEach(endWait);
              throw e;
            }
          }
        };
  }

  /** What ended the loop, if it did not end by {@link #stop}. Netty cannot start it again. */
  @Nullable Throwable causeOfDeath() {
    return causeOfDeath;
  }

  /** Runs a task on the loop and waits for it. It throws if the task did not run to its end. */
  void run(Runnable task) {
    if (loop.inEventLoop()) {
      task.run();
      return;
    }
    Throwable failure = await(loop.submit(task));
    if (failure != null) {
      throw new IllegalStateException("The network thread failed: " + failure, failure);
    }
  }

  /**
   * Waits for work on the loop, and returns why it failed, or null. A loop that died for lack of
   * memory may never say.
   */
  @Nullable Throwable await(Future<?> work) {
    while (!work.awaitUninterruptibly(ALIVE_CHECK_MILLIS)) {
      if (causeOfDeath != null) {
        return causeOfDeath;
      }
    }
    return work.cause();
  }

  /** Cancels a scheduled task, if there is one. */
  static void cancel(@Nullable Future<?> task) {
    try {
      if (task != null) {
        task.cancel(false);
      }
    } catch (RejectedExecutionException dead) {
      // The loop died before it could cancel its tasks, and will run none.
    }
  }

  /** Waits for the thread to end, unless this is it. An interrupt is kept for later. */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // Joining the thread waits for more than the future.
  void stop() {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    join(thread);
  }

  /** Waits for a thread to end, if there is one and this is not it. An interrupt is kept. */
  static void join(@Nullable Thread running) {
    if (running == null || running == Thread.currentThread()) {
      return;
    }
    boolean interrupted = false;
    while (running.isAlive()) {
      try {
        running.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
