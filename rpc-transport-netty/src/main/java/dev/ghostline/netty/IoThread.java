package dev.ghostline.netty;

import io.netty.channel.EventLoop;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One event loop on one daemon thread. Any thread. */
final class IoThread {
  static final String NAME = "ghostline-net";

  final Backend backend;
  final EventLoop loop;

  private volatile @Nullable Thread thread;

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
    this.loop = new SingleThreadIoEventLoop(null, remembering, backend.handlerFactory());
  }

  /** Waits for the thread to end, unless this is it. An interrupt is kept for later. */
  @SuppressWarnings(
      "FutureReturnValueIgnored") // Joining the thread waits for more than the future.
  void stop() {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    Thread running = thread;
    if (running == null || loop.inEventLoop()) {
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
