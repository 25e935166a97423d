package dev.ghostline.internal.handshake;

import dev.ghostline.internal.util.Nanos;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Dials the addresses of one server in a staggered race, as in Happy Eyeballs (RFC 8305). Each has
 * a handshake of its own, and the first to finish wins.
 */
public final class AddressRace {
  /** The head start of each address: the Connection Attempt Delay of RFC 8305, section 5. */
  private static final long HEAD_START_NS = 250 * Nanos.MILLISECOND;

  private final List<SocketAddress> addresses;
  private final Function<SocketAddress, Dialer> dialerFor;
  private final List<Dialer> dialers = new ArrayList<>();
  private long newestStartedAtNs = -1;

  public AddressRace(List<SocketAddress> addresses, Function<SocketAddress, Dialer> dialerFor) {
    this.addresses = addresses;
    this.dialerFor = dialerFor;
    dialers.add(dialerFor.apply(addresses.get(0)));
  }

  /** Whether a server has shown that it is there, so that a wait is a wait in its queue. */
  public boolean hasCookie() {
    return dialers.stream().anyMatch(Dialer::hasCookie);
  }

  public void tick(long nowNs) {
    if (newestStartedAtNs < 0) {
      newestStartedAtNs = nowNs;
    }
    if (dialers.size() < addresses.size()
        && nowNs - newestStartedAtNs >= HEAD_START_NS
        && !hasCookie()) {
      newestStartedAtNs = nowNs;
      dialers.add(dialerFor.apply(addresses.get(dialers.size())));
    }
    dialers.forEach(dialer -> dialer.tick(nowNs));
  }

  /** Takes a datagram, and returns whether it was an answer to one of the handshakes. */
  public boolean onDatagram(byte[] data, int length) {
    for (Dialer dialer : dialers) {
      if (dialer.onDatagram(data, length)) {
        return true;
      }
    }
    return false;
  }
}
