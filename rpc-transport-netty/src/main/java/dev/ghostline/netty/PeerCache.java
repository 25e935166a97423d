package dev.ghostline.netty;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Turns the senders of one socket into {@link DiallingPeer}s, without allocating for one that it
 * saw lately. Its size is fixed, and to lose an entry costs only that allocation. One thread at a
 * time.
 */
final class PeerCache implements UnaryOperator<SocketAddress> {
  // A thousand players fill a quarter of the slots, so that eight probes nearly always find room.
  private static final int SLOT_BITS = 12;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int PROBES = 8;

  /** 2^32 over the golden ratio, which spreads neighbouring ports (Fibonacci hashing). */
  private static final int SPREAD = 0x9E3779B9;

  private final InetAddress dialled;
  private final @Nullable DiallingPeer[] slots = new DiallingPeer[SLOTS];
  private int nextVictim;

  PeerCache(InetAddress dialled) {
    this.dialled = dialled;
  }

  @Override
  public SocketAddress apply(SocketAddress sender) {
    int home = (sender.hashCode() * SPREAD) >>> (Integer.SIZE - SLOT_BITS);
    for (int probe = 0; probe < PROBES; probe++) {
      DiallingPeer known = slots[(home + probe) % SLOTS];
      if (known == null) {
        return store(home + probe, sender);
      }
      if (known.equals(sender)) {
        return known;
      }
    }
    // In turn, or two players with one home would evict each other for ever after a flood.
    nextVictim = (nextVictim + 1) % PROBES;
    return store(home + nextVictim, sender);
  }

  private DiallingPeer store(int slot, SocketAddress sender) {
    DiallingPeer peer = new DiallingPeer((InetSocketAddress) sender, dialled);
    slots[slot % SLOTS] = peer;
    return peer;
  }
}
