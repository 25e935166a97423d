package dev.ghostline.sessions.internal.stun;

import dev.ghostline.internal.util.Nanos;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The channels of one allocation: a number for each peer, in place of 36 bytes of addressing. */
final class Channels {
  static final int FIRST_NUMBER = 0x4000;
  static final int NUMBERS = 0x1000;

  private static final long IDLE_NS = 60 * Nanos.SECOND;

  /** A binding lasts ten minutes, and then five more must pass (RFC 8656, section 12). */
  private static final long REUSE_NS = 15 * 60 * Nanos.SECOND;

  static final class Channel {
    final int number;
    final InetSocketAddress peer;
    final Request binding;
    boolean isBound;
    long usedAtNs;

    Channel(int number, InetSocketAddress peer, Request binding) {
      this.number = number;
      this.peer = peer;
      this.binding = binding;
    }

    /** An idle one is not refreshed. It keeps its number, which the server still ties to it. */
    boolean isIdle(long nowNs) {
      return nowNs - usedAtNs > IDLE_NS;
    }
  }

  final List<Channel> all = new ArrayList<>();

  private final Map<InetSocketAddress, Channel> byPeer = new HashMap<>();
  private final Random random;

  Channels(Random random) {
    this.random = random;
  }

  @Nullable Channel byNumber(int number) {
    int index = number - FIRST_NUMBER;
    return index >= 0 && index < all.size() ? all.get(index) : null;
  }

  /** A peer's channel, which may be new. Null if every number is taken. */
  @Nullable Channel use(InetSocketAddress peer, long nowNs) {
    Channel channel = byPeer.get(peer);
    if (channel == null) {
      channel = open(peer, nowNs);
    }
    if (channel != null) {
      channel.isBound &= !channel.isIdle(nowNs);
      channel.usedAtNs = nowNs;
    }
    return channel;
  }

  private @Nullable Channel open(InetSocketAddress peer, long nowNs) {
    int index = 0;
    while (index < all.size() && nowNs - all.get(index).usedAtNs <= IDLE_NS + REUSE_NS) {
      index++;
    }
    if (index == NUMBERS) {
      return null;
    }
    Channel channel = new Channel(FIRST_NUMBER + index, peer, new Request(random));
    if (index == all.size()) {
      all.add(channel);
    } else {
      byPeer.remove(all.set(index, channel).peer);
    }
    byPeer.put(peer, channel);
    return channel;
  }

  void clear() {
    all.clear();
    byPeer.clear();
  }
}
