package dev.ghostline.sessions.internal.nat;

import dev.ghostline.sessions.internal.stun.TurnAccount;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one end needs in order to gather its candidates. All addresses are resolved.
 *
 * @param own the socket's addresses on this machine's networks, and any that the game named
 * @param relayOnly whether to tell and to probe no direct address
 */
public record Setup(
    List<InetSocketAddress> own,
    @Nullable InetSocketAddress stun,
    @Nullable TurnAccount turn,
    boolean relayOnly) {}
