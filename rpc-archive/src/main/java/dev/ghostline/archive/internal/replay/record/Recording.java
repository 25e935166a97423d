package dev.ghostline.archive.internal.replay.record;

import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.replay.format.ReplayEncoder;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.util.Nanos;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and writes tapes on a thread of its own. The game thread only adds to a queue, and never
 * waits: if that grows too long, the recording fails.
 */
public final class Recording {
  /** Over half a minute of a thousand moving actors. */
  static final long MOST_QUEUED_BYTES = 32 << 20;

  /** The thread wakes by itself, since waking it would cost each tick a system call. */
  private static final long NAP_NS = 50 * Nanos.MILLISECOND;

  /** What a game that hangs has handed over is written after this long. */
  private static final long IDLE_NS = 500 * Nanos.MILLISECOND;

  /** A disk that takes nothing for this long is not waited for. */
  private static final long PATIENCE_NS = 5 * Nanos.SECOND;

  /** Completes once the file is whole and closed, or as soon as it never will be. */
  public final CompletableFuture<Void> done = new CompletableFuture<>();

  private final Catalog catalog;
  private final @Nullable ViewFilter filter;
  private final WritableByteChannel file;
  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
  private final AtomicLong queuedBytes = new AtomicLong();
  private final AtomicLong progress = new AtomicLong();
  private final Thread thread = new Thread(this::run, "ghostline-recorder");
  private final TapeReader reader;
  private @Nullable ReplayEncoder encoder;
  private volatile boolean ended;

  /** It owns the channel from now on. With no filter, the file gets all that the tapes have. */
  public Recording(Catalog catalog, @Nullable ViewFilter filter, WritableByteChannel file) {
    this.catalog = catalog;
    this.filter = filter;
    this.file = file;
    reader = new TapeReader(new ReplayState(catalog, MemoryBudget.unlimited()));
    thread.setDaemon(true);
    thread.start();
  }

  /** Queues a tape, or fails the recording if too much is waiting. */
  public void add(Tape tape) {
    if (queuedBytes.getAndAdd(tape.weightBytes()) > MOST_QUEUED_BYTES) {
      end(
          new IOException(
              "the disk is too slow: " + MOST_QUEUED_BYTES + " bytes were waiting for it"));
    } else if (!ended) {
      queue.add(() -> write(tape));
    }
  }

  /** Completes once the file has all the tapes so far. */
  public CompletableFuture<Void> flush() {
    CompletableFuture<Void> flushed = new CompletableFuture<>();
    queue.add(
        () -> {
          requireNonNull(encoder).flush();
          flushed.complete(null);
        });
    LockSupport.unpark(thread);
    return ended ? done.copy() : flushed.applyToEither(done, Function.identity());
  }

  /** Takes no more. What is queued is still written; and without a cause, the end after it. */
  public void end(@Nullable Throwable cause) {
    if (cause != null) {
      done.completeExceptionally(cause);
    }
    ended = true;
    LockSupport.unpark(thread);
  }

  /** Why it has ended early, or null. */
  public @Nullable Throwable failure() {
    return done.isCompletedExceptionally() ? done.handle((result, error) -> error).join() : null;
  }

  /** Waits for {@link #done} for as long as the thread gets on, and else fails the recording. */
  public void await() {
    for (long before = -1; !done.isDone(); ) {
      if (before == (before = progress.get())) {
        end(new IOException("the disk has taken nothing for " + PATIENCE_NS / Nanos.SECOND + " s"));
      }
      done.handle((result, error) -> true)
          .completeOnTimeout(false, PATIENCE_NS, TimeUnit.NANOSECONDS)
          .join();
    }
  }

  private void run() {
    try (file;
        ReplayEncoder opened = ReplayEncoder.forFile(catalog, this::write)) {
      encoder = opened;
      drainUntilEnded(opened);
      if (done.isDone()) {
        opened.flush();
      } else {
        opened.finish();
      }
    } catch (Throwable error) {
      end(error instanceof UncheckedIOException unchecked ? unchecked.getCause() : error);
      queue.clear();
    }
    done.complete(null);
  }

  private void drainUntilEnded(ReplayEncoder opened) {
    long idleNs = 0;
    for (boolean last = false; !last; ) {
      last = ended;
      idleNs = queue.isEmpty() ? idleNs + NAP_NS : 0;
      for (Runnable task; (task = queue.poll()) != null; progress.incrementAndGet()) {
        task.run();
      }
      if (idleNs >= IDLE_NS) {
        opened.flush();
      }
      if (!ended) {
        LockSupport.parkNanos(NAP_NS);
      }
    }
  }

  private void write(Tape tape) {
    ReplayEncoder opened = requireNonNull(encoder);
    reader.read(tape);
    if (filter != null) {
      filter.copyFrame(reader.state);
    }
    opened.write(filter == null ? reader.state : filter.out);
    reader.marks.forEach(opened::mark);
    queuedBytes.addAndGet(-tape.weightBytes());
  }

  private void write(byte[] block) {
    try {
      Channels.newOutputStream(file).write(block);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
