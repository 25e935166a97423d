package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.util.Nanos;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A host's guests, by their id and by the addresses that they have proven. */
final class Guests {
  private static final int MOST = 1024;
  private static final int MOST_PER_SOURCE = 64;
  private static final int MOST_DIRECT_ROUTES = 4;

  /** One who has played more lately than this keeps its place. */
  private static final long PLAYING_NS = 10 * Nanos.SECOND;

  final List<Guest> all = new ArrayList<>();

  private final Map<String, Guest> byId = new HashMap<>();
  private final Map<SocketAddress, Guest> byDirect = new HashMap<>();
  private final Map<SocketAddress, Guest> byRelayed = new HashMap<>();
  private long added;

  @Nullable Guest byId(@Nullable String id) {
    return byId.get(id);
  }

  @Nullable Guest at(SocketAddress address, boolean isRelayed) {
    return (isRelayed ? byRelayed : byDirect).get(address);
  }

  /**
   * The guest with this connection, if any. Behind a forwarded port, a server follows a guest to a
   * new address with no probe from there.
   */
  @Nullable Guest follow(int connectionId, InetSocketAddress address) {
    for (int i = 0; i < all.size(); i++) {
      Guest guest = all.get(i);
      if (guest.connectionId == connectionId) {
        learn(guest, new Route(address, false));
        return guest;
      }
    }
    return null;
  }

  /** Null if there is no room, and nobody to make way. */
  @Nullable Guest add(Probes probes, InetAddress source, long nowNs) {
    List<Guest> neighbours = new ArrayList<>(all);
    String network = ProbeBudget.keyOf(source);
    neighbours.removeIf(other -> !other.network.equals(network));
    if ((neighbours.size() >= MOST_PER_SOURCE && !evictFrom(neighbours, nowNs))
        || (all.size() >= MOST && !evictFrom(all, nowNs))) {
      return null;
    }
    Guest guest = new Guest(probes, source, ++added);
    all.add(guest);
    byId.put(probes.guestId, guest);
    return guest;
  }

  /** Of those to whom the server has not sent lately, the one that has been silent for longest. */
  private boolean evictFrom(List<Guest> guests, long nowNs) {
    Guest idlest = null;
    for (Guest guest : guests) {
      if (nowNs - guest.sentAtNs > PLAYING_NS
          && (idlest == null || guest.seenAtNs < idlest.seenAtNs)) {
        idlest = guest;
      }
    }
    if (idlest != null) {
      remove(idlest);
    }
    return idlest != null;
  }

  /** Notes that a guest's newest probe came this way. */
  void learn(Guest guest, Route route) {
    if (route.isRelayed()) {
      if (guest.relay != null) {
        byRelayed.remove(guest.relay.address(), guest);
      }
      guest.relay = route;
      Guest former = byRelayed.put(route.address(), guest);
      if (former != null) {
        former.relay = null;
      }
    } else {
      guest.direct.remove(route);
      guest.direct.add(route);
      byDirect.put(route.address(), guest);
      if (guest.direct.size() > MOST_DIRECT_ROUTES) {
        byDirect.remove(guest.direct.remove(0).address(), guest);
      }
    }
  }

  void remove(Guest guest) {
    all.remove(guest);
    byId.remove(guest.probes.guestId);
    guest.direct.forEach(route -> byDirect.remove(route.address(), guest));
    if (guest.relay != null) {
      byRelayed.remove(guest.relay.address(), guest);
    }
    guest.relay = null;
  }
}
