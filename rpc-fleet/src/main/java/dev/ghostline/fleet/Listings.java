package dev.ghostline.fleet;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.internal.Workers;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The sessions that this process wants listed, and the thread that keeps Redis in step. It always
 * writes the newest state whole, so nothing piles up while Redis is down, and a Redis that comes
 * back empty is filled by the next renewal.
 */
final class Listings {
  private static final Logger LOG = LoggerFactory.getLogger(RedisProvider.class);
  private static final int RENEWALS_PER_EXPIRY = 3;
  private static final long RETRY_MILLIS = 1000;

  private record Entry(Session session, Set<String> identities) {}

  /** A null entry withdraws. */
  private record Write(String id, @Nullable Entry entry, CompletableFuture<Void> done) {}

  private final ScheduledThreadPoolExecutor writer =
      new ScheduledThreadPoolExecutor(1, Workers.daemons("redis-writer"));
  private final Map<String, Entry> wanted = new HashMap<>();
  private final Map<String, CompletableFuture<Void>> owed = new LinkedHashMap<>();
  private final Directory directory;
  private final Duration expiry;
  private boolean retryIsDue;

  /** The writer's own. */
  private boolean failing;

  Listings(Directory directory, Duration expiry) {
    this.directory = directory;
    this.expiry = expiry;
    writer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    Workers.repeat(writer, expiry.dividedBy(RENEWALS_PER_EXPIRY), this::renew);
  }

  synchronized CompletionStage<Void> publish(Session session, Set<String> identities) {
    if (writer.isShutdown()) {
      return CompletableFuture.failedFuture(
          new SessionException(SessionException.Kind.CLOSED, "This Redis provider is closed"));
    }
    wanted.put(session.id(), new Entry(session, Set.copyOf(identities)));
    return owe(session.id()).minimalCompletionStage();
  }

  synchronized CompletionStage<Void> withdraw(String id) {
    return wanted.remove(id) == null
        ? CompletableFuture.completedFuture(null)
        : owe(id).minimalCompletionStage();
  }

  private synchronized void renew() {
    for (String id : wanted.keySet()) {
      var unused = owe(id);
    }
  }

  private CompletableFuture<Void> owe(String id) {
    if (owed.isEmpty()) {
      writer.execute(this::flush);
    }
    return owed.computeIfAbsent(id, unused -> new CompletableFuture<>());
  }

  private synchronized List<Write> takeOwed() {
    List<Write> writes =
        owed.entrySet().stream()
            .map(each -> new Write(each.getKey(), wanted.get(each.getKey()), each.getValue()))
            .toList();
    owed.clear();
    return writes;
  }

  private void flush() {
    List<Write> writes = takeOwed();
    try {
      directory.withdraw(
          writes.stream().filter(write -> write.entry() == null).map(Write::id).toList());
      writes.forEach(this::finish);
    } catch (Throwable e) {
      // The rest would each wait for the same timeout. A missed withdrawal expires by itself.
      writes.forEach(write -> write.done().completeExceptionally(e));
      if (!failing) {
        LOG.warn(
            "Matches go on, and sessions that are still hosted are listed when Redis is back. {}",
            e instanceof SessionException ? e.getMessage() : e.toString());
      }
      failing = true;
      retrySoon();
    }
  }

  /** Sooner than the next renewal, which may be a long way off. */
  private synchronized void retrySoon() {
    if (!retryIsDue && !writer.isShutdown()) {
      retryIsDue = true;
      var unused = writer.schedule(this::retry, RETRY_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  private synchronized void retry() {
    retryIsDue = false;
    renew();
  }

  private void finish(Write write) {
    Entry entry = write.entry();
    if (entry != null) {
      directory.publish(entry.session(), entry.identities(), expiry);
    }
    write.done().complete(null);
    if (failing) {
      LOG.info("Redis is back");
    }
    failing = false;
  }

  /** Withdraws everything, and waits a little for that. */
  void close() {
    synchronized (this) {
      List.copyOf(wanted.keySet()).forEach(this::withdraw);
      writer.shutdown();
    }
    try {
      if (!writer.awaitTermination(RedisScript.PATIENCE.toNanos(), TimeUnit.NANOSECONDS)) {
        LOG.warn("Redis did not confirm the withdrawal; the sessions expire by themselves");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
