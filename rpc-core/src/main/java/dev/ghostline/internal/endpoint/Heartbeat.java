package dev.ghostline.internal.endpoint;

import dev.ghostline.internal.link.Port;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.util.Nanos;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps connections alive from the transport's thread while the game thread is stalled. */
public final class Heartbeat implements Runnable {
  private static final long STALLED_AFTER = Nanos.SECOND;
  private static final long SPACING = 250 * Nanos.MILLISECOND;

  /** In a fixed order, so that a simulated stall plays the same way every time. */
  private final Set<Session> sessions = Collections.synchronizedSet(new LinkedHashSet<>());

  private final Port port;
  private final long longestStall;
  private final AtomicLong sentAt = new AtomicLong();
  private volatile long beatAt = Nanos.LONG_AGO;

  Heartbeat(Port port, long longestStall) {
    this.port = port;
    this.longestStall = longestStall;
  }

  public void add(Session session) {
    sessions.add(session);
  }

  public void remove(Session session) {
    sessions.remove(session);
  }

  void onSend(long now) {
    sentAt.lazySet(now);
  }

  @Override
  public void run() {
    long now = port.now();
    long stall = now - sentAt.get();
    if (stall >= STALLED_AFTER && stall <= longestStall && now - beatAt >= SPACING) {
      beatAt = now;
      List.copyOf(sessions).forEach(session -> session.sendStalled(port.transport()));
      port.transport().flush();
    }
  }
}
