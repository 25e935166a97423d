package dev.ghostline.steam;

import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** A Steam account, as a player's {@code remoteAddress()} or a login's. Any thread. */
public final class SteamAddress extends PeerAddress {
  private static final long serialVersionUID = 1;

  private final transient SteamTransport transport;
  private final long steamId;

  /** When a packet last came from it or went to it. Guarded by the transport. */
  long usedAtNs;

  SteamAddress(SteamTransport transport, long steamId) {
    this.transport = transport;
    this.steamId = steamId;
  }

  /** The account's id of 64 bits, as Steam reports it for each packet. */
  public long steamId() {
    return steamId;
  }

  /** Null: each account counts as a source of its own. */
  @Override
  public @Nullable InetAddress source() {
    return null;
  }

  @Override
  public NetPath path() {
    return transport.pathTo(steamId);
  }

  @Override
  public int maxDatagramBytes() {
    return SteamCalls.MOST_PACKET_BYTES;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SteamAddress address && steamId == address.steamId;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(steamId);
  }

  @Override
  public String toString() {
    return "Steam user " + Long.toUnsignedString(steamId);
  }
}
