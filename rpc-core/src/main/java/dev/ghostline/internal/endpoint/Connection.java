package dev.ghostline.internal.endpoint;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.call.CallBudget;
import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.Link;
import dev.ghostline.internal.link.RoutedAddress;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.state.send.ViewerSender;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Errors;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.ConnectionLimits;
import dev.ghostline.net.ConnectionStats;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.Limits;
import java.net.SocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One end of a connection, from the first sealed packet on. */
public abstract class Connection implements Peer {
  /** After a stall of our own, how long a silent peer still has to be heard. */
  private static final long GRACE = 2 * Nanos.SECOND;

  public final Link link;
  final PacketAssembler.Turns turns = new PacketAssembler.Turns();
  private Terms terms;
  private ConnectionLimits agreedLimits;

  /** The newest packet whose unreliable calls have run. */
  long newestUnreliable = -1;

  /** Set once, when the connection stops being open. */
  public @Nullable DisconnectReason reason;

  private final Errors errors;
  private final CallBudget budget;
  private final boolean ofClient;
  private final long timeout;
  private long deadline;
  private boolean graceGiven;

  protected Connection(Loop loop, Session session, Terms terms) {
    Scene scene = loop.scene;
    ofClient = scene.isClient();
    this.terms = terms;
    agreedLimits = terms.toLimits(ofClient);
    Limits limits = loop.limits;
    errors = scene.errors();
    link =
        new Link(
            loop.port,
            session,
            !scene.isClient(),
            limits.bytesPerSecond(),
            (method, cause) -> loop.diagnostics.drop(null, method, player(), cause));
    budget =
        new CallBudget(
            scene.isClient() ? Integer.MAX_VALUE : limits.callsPerTick(),
            limits.propagateBytesPerSecond(),
            loop.now);
    timeout = Math.max(limits.timeout().toNanos(), limits.pauseTolerance().toNanos());
    deadline = loop.now + timeout;
  }

  /** Handles a message, and returns false if it must wait for a later tick. */
  protected abstract boolean onMessage(Message message, boolean reliable);

  /** What it replicates, if it is a server's connection to a player. */
  public abstract @Nullable ViewerSender sender();

  /** How often it asks for an acknowledgement when it has nothing to say. */
  protected abstract long usualPingInterval();

  /**
   * The peer does not know this side's timeout, so a short one needs more answers drawn from it.
   */
  final long pingInterval() {
    return Math.min(usualPingInterval(), timeout / 4);
  }

  public final void adopt(Terms agreed) {
    terms = agreed;
    agreedLimits = agreed.toLimits(ofClient);
  }

  /** Frees all that waits to be sent, and counts its reliable calls as dropped. */
  public final void discard() {
    link.discard();
    ViewerSender sender = sender();
    if (sender != null) {
      sender.flushOutbox();
    }
  }

  /**
   * Counts from when a packet is read, not when it arrived: after a pause, the queue holds only the
   * oldest.
   */
  public final void onHeard(long now) {
    deadline = now + timeout;
    graceGiven = false;
  }

  public final void checkSilence(long now, boolean wasStalled) {
    if (wasStalled && !graceGiven) {
      graceGiven = true;
      deadline = Math.max(deadline, now + Math.min(GRACE, timeout));
    }
    if (now > deadline) {
      close(
          DisconnectReason.Kind.TIMEOUT,
          "nothing was heard for " + Duration.ofNanos(timeout).toMillis() + " ms");
    }
  }

  /** The part of its backlog that the limits leave out. */
  public final long pacedBytes() {
    ViewerSender sender = sender();
    return sender == null || link.isDiscarded() ? 0 : sender.pacedBytes();
  }

  public final void checkBacklog(long limit) {
    long backlog = link.lanes().backlog();
    if (backlog > limit && backlog - pacedBytes() > limit) {
      close(
          DisconnectReason.Kind.BACKLOG_OVERFLOW,
          backlog + " bytes of reliable data were waiting, over the limit of " + limit);
    }
  }

  /**
   * Ends the connection on whose data the engine threw. If that was a fault of ours, the game hears
   * of it, and the other connections still go on.
   */
  public final void onUnreadable(Throwable error) {
    boolean malformed = error instanceof MalformedException;
    close(
        error instanceof MalformedException e && e.isOverLimit
            ? DisconnectReason.Kind.LIMIT_EXCEEDED
            : DisconnectReason.Kind.MALFORMED,
        malformed ? error.getMessage() : "its data could not be read");
    // Even if it was closing already: its lanes may be half updated.
    discard();
    if (!malformed) {
      errors.report(error);
    }
  }

  public final void close(DisconnectReason.Kind kind, @Nullable String message) {
    close(new DisconnectReason(kind, requireNonNullElse(message, "")));
  }

  @Override
  public final boolean isOpen() {
    return reason == null;
  }

  @Override
  public final Terms terms() {
    return terms;
  }

  @Override
  public final ConnectionLimits limits() {
    return agreedLimits;
  }

  @Override
  public final CallBudget budget() {
    return budget;
  }

  @Override
  public final ConnectionStats stats() {
    return link.stats();
  }

  @Override
  public final long roundTripNanos() {
    return link.roundTrip().smoothed();
  }

  @Override
  public final long minRoundTripNanos() {
    return link.roundTrip().connectionMinimum();
  }

  @Override
  public final SocketAddress address() {
    return RoutedAddress.plain(link.session().peer());
  }
}
