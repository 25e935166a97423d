package dev.ghostline.sessions.internal.nat;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.ForwardingTransport;
import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.StunClient;
import dev.ghostline.sessions.internal.stun.StunMessage;
import dev.ghostline.sessions.internal.stun.TurnClient;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * What a host and a guest share: one socket carries the game, STUN, TURN and the probes, since a
 * router's hole is for that socket alone. This sorts what arrives, and passes on only the game's.
 *
 * <p>Paths are judged in {@link #poll} alone, since silence proves nothing to an end that is not
 * reading. The heartbeat only keeps mappings and the allocation alive.
 */
abstract class TraversingTransport extends ForwardingTransport {
  private static final long STALLED_AFTER_NS = Nanos.SECOND;

  /** Guards all state, in subclasses too. It is not held while a receiver runs, or to close. */
  final Object lock = new Object();

  final Gatherer gatherer;
  final ProbeBudget budget = new ProbeBudget();

  private final Transport socket;
  private final long originNs;
  private final Receiver sorter = this::sort;
  private final TurnClient.Relayed relayed = new TurnClient.Relayed();
  private @Nullable Receiver game;
  private long polledAtNs;
  private boolean candidatesChanged;
  private boolean closed;

  TraversingTransport(Transport socket) {
    super(socket);
    this.socket = socket;
    originNs = socket.nanoTime();
    gatherer = new Gatherer(socket);
  }

  /** Takes new credentials and addresses. Any thread. */
  public final void configure(Setup setup) {
    synchronized (lock) {
      gatherer.configure(setup);
    }
  }

  /** Takes a message that may be the other end's probe. */
  abstract void onProbe(StunMessage message, Route from, long nowNs);

  /**
   * Notes a game's datagram, and returns the sender that the game is to see, or null to drop it.
   */
  abstract @Nullable SocketAddress onGameDatagram(
      InetSocketAddress from, boolean isRelayed, long nowNs);

  /** Runs after each poll. */
  abstract void judgePaths(long nowNs, boolean candidatesChanged);

  /** Sends a game's datagram, and returns false if the recipient is none of this transport's. */
  abstract boolean route(byte[] data, int length, SocketAddress recipient, long nowNs);

  @Override
  public final void start(Runnable heartbeat) {
    super.start(
        () -> {
          heartbeat.run();
          synchronized (lock) {
            if (!closed) {
              candidatesChanged |= gatherer.tick(nowNs());
            }
          }
          flush();
        });
  }

  @Override
  public final void poll(Receiver receiver) {
    game = receiver;
    super.poll(sorter);
    synchronized (lock) {
      if (!closed) {
        polledAtNs = nowNs();
        boolean changed = gatherer.tick(polledAtNs) || candidatesChanged;
        candidatesChanged = false;
        judgePaths(polledAtNs, changed);
      }
    }
    flush();
  }

  @Override
  public final void send(byte[] data, int length, SocketAddress recipient) {
    synchronized (lock) {
      if (route(data, length, recipient, nowNs())) {
        return;
      }
    }
    super.send(data, length, recipient);
  }

  @Override
  public final void close() {
    synchronized (lock) {
      if (!closed && gatherer.turn != null) {
        gatherer.turn.release();
      }
      closed = true;
    }
    super.close();
  }

  final long nowNs() {
    return nanoTime() - originNs;
  }

  /** A stalled end cannot notice that its path has died, so its keepalives take the relay too. */
  final boolean isStalled(long nowNs) {
    return nowNs - polledAtNs >= STALLED_AFTER_NS;
  }

  final void sendOn(Route route, byte[] data, int length, long nowNs) {
    if (!route.isRelayed()) {
      socket.send(data, length, route.address());
    } else if (gatherer.turn != null) {
      gatherer.turn.send(data, length, route.address(), nowNs);
    }
  }

  /**
   * Whether a probe may go where none has been answered. It is charged for if so.
   *
   * @param namer the source on whose word it goes there
   */
  final boolean mayProbe(Route route, String namer, long nowNs) {
    return route.isRelayed()
        || (gatherer.mayProbe(route.address())
            && budget.take(route.address().getAddress(), namer, nowNs));
  }

  /** This end's candidates, if a probe on that route is to carry them. */
  final @Nullable Candidates newsFor(Route route) {
    return route.isRelayed() ? gatherer.candidates() : null;
  }

  private void sort(byte[] data, int length, SocketAddress sender, long arrivalNanos) {
    byte[] payload = data;
    int payloadLength = length;
    SocketAddress origin = sender;
    if (sender instanceof InetSocketAddress from) {
      synchronized (lock) {
        long nowNs = nowNs();
        TurnClient turn = gatherer.turn;
        boolean isFromTurn = turn != null && from.equals(turn.server());
        StunClient stun = gatherer.stun;
        boolean isFromStun = stun != null && from.equals(stun.server);
        if (stun != null && isFromStun) {
          StunMessage message = StunMessage.parse(data, length);
          if (message != null) {
            stun.onMessage(message, nowNs);
          }
        }
        if (turn != null && isFromTurn && turn.onDatagram(data, length, nowNs, relayed)) {
          payload = relayed.data;
          payloadLength = relayed.length;
          origin = onPeerDatagram(payload, payloadLength, relayed.peer(), true, nowNs);
        } else {
          origin =
              isFromTurn || isFromStun ? null : onPeerDatagram(data, length, from, false, nowNs);
        }
      }
    }
    if (origin != null) {
      requireNonNull(game).onDatagram(payload, payloadLength, origin, arrivalNanos);
    }
  }

  private @Nullable SocketAddress onPeerDatagram(
      byte[] data, int length, InetSocketAddress from, boolean isRelayed, long nowNs) {
    if (!Stun.isStun(data, length)) {
      return onGameDatagram(from, isRelayed, nowNs);
    }
    StunMessage message = StunMessage.parse(data, length);
    if (message != null && (isRelayed || !gatherer.isRelayOnly())) {
      onProbe(message, new Route(from, isRelayed), nowNs);
    }
    return null;
  }
}
