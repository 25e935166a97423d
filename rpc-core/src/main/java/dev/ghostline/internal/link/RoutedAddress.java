package dev.ghostline.internal.link;

import dev.ghostline.net.Transport;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A peer on one of a server's further transports. Two transports may give equal addresses to
 * different peers, as TCP and UDP do, so the transport is part of it. A game sees only {@link
 * #plain}.
 */
public final class RoutedAddress extends SocketAddress {
  private static final long serialVersionUID = 1;

  public final transient Transport transport;
  public final SocketAddress address;
  private final int transportNumber;

  public RoutedAddress(Transport transport, int transportNumber, SocketAddress address) {
    this.transport = transport;
    this.transportNumber = transportNumber;
    this.address = address;
  }

  /** An address as its own transport gave it. */
  public static SocketAddress plain(SocketAddress address) {
    return address instanceof RoutedAddress routed ? routed.address : address;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RoutedAddress routed
        && transportNumber == routed.transportNumber
        && address.equals(routed.address);
  }

  @Override
  public int hashCode() {
    return address.hashCode() + transportNumber;
  }

  @Override
  public String toString() {
    return address + " on transport " + transportNumber;
  }
}
