package dev.ghostline.sessions.internal.nat;

import dev.ghostline.net.Transport;
import dev.ghostline.sessions.internal.stun.StunClient;
import dev.ghostline.sessions.internal.stun.TurnAccount;
import dev.ghostline.sessions.internal.stun.TurnClient;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps one socket's candidates current, by STUN and TURN. One thread at a time. */
final class Gatherer {
  private final Transport socket;
  private final SecureRandom random = new SecureRandom();
  private Setup setup = new Setup(List.of(), null, null, false);
  private Candidates candidates = Candidates.NONE;
  private boolean isStale;

  @Nullable StunClient stun;
  @Nullable TurnClient turn;

  // Both servers tell the mapping, and either may be down. The last change counts.
  private @Nullable InetSocketAddress mappedByStun;
  private @Nullable InetSocketAddress mappedByTurn;
  private @Nullable InetSocketAddress mapped;

  Gatherer(Transport socket) {
    this.socket = socket;
  }

  void configure(Setup next) {
    setup = next;
    isStale = true;
    InetSocketAddress stunServer = next.relayOnly() ? null : next.stun();
    if (stun == null || !stun.server.equals(stunServer)) {
      stun = stunServer == null ? null : new StunClient(socket, stunServer, random);
    }
    TurnAccount account = next.turn();
    if (account != null && turn != null) {
      turn.setAccount(account);
    } else if (account != null) {
      turn = new TurnClient(socket, account, random);
    }
  }

  Candidates candidates() {
    return candidates;
  }

  boolean isRelayOnly() {
    return setup.relayOnly();
  }

  /** Whether the first candidates are worth telling: the mapping is known, or will not be. */
  boolean hasMapping() {
    return mapped != null || (stun == null && turn == null);
  }

  /** Sends what is due, and returns whether the candidates have changed. */
  boolean tick(long nowNs) {
    InetSocketAddress relayed = null;
    if (turn != null) {
      turn.tick(nowNs);
      relayed = turn.relayed();
      mappedByTurn = note(turn.mapped(), mappedByTurn);
    }
    if (stun != null) {
      stun.tick(nowNs);
      mappedByStun = note(stun.mapped(), mappedByStun);
    }
    if (!isStale && Objects.equals(relayed, candidates.relayed())) {
      return false;
    }
    isStale = false;
    Candidates before = candidates;
    candidates = new Candidates(setup.relayOnly() ? List.of() : direct(), relayed);
    return !candidates.equals(before);
  }

  /** Asks both servers again, since a router may have forgotten this socket. */
  void verify() {
    if (stun != null) {
      stun.verify();
    }
    if (turn != null) {
      turn.verify();
    }
  }

  /**
   * Whether a peer's candidate may be probed. This end needs one of the same family, and on
   * loopback if that one is. A link-local address is never probed: that is where clouds keep their
   * metadata.
   */
  boolean mayProbe(InetSocketAddress address) {
    InetAddress host = address.getAddress();
    return !setup.relayOnly()
        && address.getPort() != 0
        && !host.isAnyLocalAddress()
        && !host.isMulticastAddress()
        && !host.isLinkLocalAddress()
        && candidates.direct().stream().anyMatch(own -> reaches(own.getAddress(), host));
  }

  private static boolean reaches(InetAddress own, InetAddress other) {
    return own.getClass() == other.getClass()
        && own.isLoopbackAddress() == other.isLoopbackAddress();
  }

  private @Nullable InetSocketAddress note(
      @Nullable InetSocketAddress now, @Nullable InetSocketAddress before) {
    if (now != null && !now.equals(before)) {
      if (before != null) {
        verify();
      }
      mapped = now;
      isStale = true;
    }
    return now;
  }

  private List<InetSocketAddress> direct() {
    List<InetSocketAddress> direct = new ArrayList<>();
    if (mapped != null) {
      direct.add(mapped);
      if (socket.localAddress() instanceof InetSocketAddress local) {
        // A forwarded port usually has the socket's own number, whatever the router maps it to.
        direct.add(new InetSocketAddress(mapped.getAddress(), local.getPort()));
      }
    }
    direct.addAll(setup.own());
    return direct;
  }
}
