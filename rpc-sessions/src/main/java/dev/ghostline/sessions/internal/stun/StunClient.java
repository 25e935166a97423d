package dev.ghostline.sessions.internal.stun;

import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.Transport;
import java.net.InetSocketAddress;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Learns a socket's address beyond its routers, and keeps that mapping. One thread at a time. */
public final class StunClient {
  /** Routers forget an idle mapping after as little as 30 s, and one keepalive may be lost. */
  static final long KEEPALIVE_NS = 10 * Nanos.SECOND;

  public final InetSocketAddress server;

  private final Transport socket;
  private final Request binding;
  private @Nullable InetSocketAddress mapped;

  public StunClient(Transport socket, InetSocketAddress server, Random random) {
    this.socket = socket;
    this.server = server;
    binding = new Request(random);
  }

  /** Null before the first answer. */
  public @Nullable InetSocketAddress mapped() {
    return mapped;
  }

  public void tick(long nowNs) {
    if (binding.takeTurn(nowNs)) {
      byte[] request = new StunWriter(Stun.BINDING, Stun.REQUEST, binding.transaction).toBytes();
      socket.send(request, request.length, server);
    }
  }

  /** Asks again soon, since the mapping may have changed. */
  public void verify() {
    binding.hurry();
  }

  /** Takes a message from the server. */
  public void onMessage(StunMessage message, long nowNs) {
    InetSocketAddress seen = message.address(Stun.XOR_MAPPED_ADDRESS);
    if (message.is(Stun.BINDING, Stun.SUCCESS) && binding.isAnsweredBy(message) && seen != null) {
      mapped = seen;
      binding.repeatAt(nowNs + KEEPALIVE_NS);
    }
  }
}
