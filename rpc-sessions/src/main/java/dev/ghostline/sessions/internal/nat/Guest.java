package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a host knows of one guest. It is also that guest's address while it is relayed, which so
 * stays the same when its allocation changes.
 */
final class Guest extends PeerAddress {
  private static final long serialVersionUID = 1;

  final transient Probes probes;
  final transient Punch punch = new Punch();

  /** The direct routes on which its probes have come, the oldest first. */
  final transient List<Route> direct = new ArrayList<>();

  /** The allocation from which its newest probe came. */
  transient @Nullable Route relay;

  transient Candidates offered = Candidates.NONE;

  /** The direct address to which the server last sent, and the connection that it sent on. */
  @Nullable InetSocketAddress playsAt;

  int connectionId;
  int round = -1;
  long relayStampNs = -1;

  /** When anything last came from it. */
  long seenAtNs;

  /** When a datagram of the game's last came from it, and went to it. */
  long heardAtNs = Nanos.LONG_AGO;

  long sentAtNs = Nanos.LONG_AGO;
  long warnedAtNs = Nanos.LONG_AGO;

  /** Its source, as limits count it. */
  final String network;

  private final InetAddress source;
  private final long number;

  Guest(Probes probes, InetAddress source, long number) {
    this.probes = probes;
    this.source = source;
    this.number = number;
    network = ProbeBudget.keyOf(source);
  }

  @Override
  public InetAddress source() {
    return source;
  }

  @Override
  public NetPath path() {
    return NetPath.RELAYED;
  }

  @Override
  public String toString() {
    return source.getHostAddress() + " (relayed guest " + number + ")";
  }
}
