package dev.ghostline.fleet;

import com.sun.net.httpserver.HttpExchange;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.internal.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/**
 * The long polls of hosts that have no mail, none of which holds a thread. One ends empty, and its
 * host asks again. So no letter is lost with a dead connection. Nothing else is written either,
 * since the JDK's server never forgets a connection whose write failed outside a handler. Any
 * thread.
 */
final class WaitingHosts {
  /** Less than a client waits for an answer. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(8);

  private static final Duration LOOK_AT_POSTS = Duration.ofMillis(50);
  private static final Duration LOOK_AT_CLOCK = Duration.ofMillis(500);
  private static final int MOST = 10_000;

  private record Poll(HttpExchange exchange, long sinceNs) {}

  private final Map<String, Poll> byBox = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(2, Workers.daemons("lobby-mail"));
  private final MeetingStore store;
  private final Executor writers;

  /** {@code writers} limits the time that a client which does not read can take. */
  WaitingHosts(MeetingStore store, Executor writers) {
    this.store = store;
    this.writers = writers;
    Workers.repeat(timer, LOOK_AT_POSTS, this::wakeThoseWithMail);
    Workers.repeat(timer, LOOK_AT_CLOCK, this::wakeTheOverdue);
  }

  Reply await(String box) {
    if (byBox.size() >= MOST) {
      throw new SessionException(SessionException.Kind.BUSY, "Too many hosts are waiting here");
    }
    return new Reply("", exchange -> keep(box, exchange));
  }

  void wake(String box) {
    Poll poll = byBox.remove(box);
    if (poll != null) {
      end(poll);
    }
  }

  private void keep(String box, HttpExchange exchange) {
    Poll earlier = byBox.put(box, new Poll(exchange, System.nanoTime()));
    if (earlier != null) {
      end(earlier);
    }
    try {
      // A letter may have come since the box was found empty.
      if (store.hasMail(box)) {
        wake(box);
      }
    } catch (SessionException storeIsDown) {
      wake(box);
    }
  }

  private void end(Poll poll) {
    try {
      writers.execute(poll.exchange()::close);
    } catch (RejectedExecutionException overloaded) {
      poll.exchange().close();
    }
  }

  private void wakeThoseWithMail() {
    try {
      (byBox.isEmpty() ? List.<String>of() : store.postedElsewhere()).forEach(this::wake);
    } catch (SessionException storeIsDown) {
      // The hosts' own requests fail too, and those are logged.
    }
  }

  private void wakeTheOverdue() {
    long nowNs = System.nanoTime();
    byBox.forEach(
        (box, poll) -> {
          if (nowNs - poll.sinceNs() >= LONGEST_WAIT.toNanos() && byBox.remove(box, poll)) {
            end(poll);
          }
        });
  }

  void close() {
    timer.shutdownNow();
  }
}
