package dev.ghostline;

import dev.ghostline.net.ClientBuild;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;

/** What a client presents when it joins, for {@link NetServer.Builder#preLogin}. Immutable. */
public final class Login {
  private final byte[] payload;
  private final SocketAddress address;
  private final boolean local;
  private final ClientBuild build;

  Login(byte[] payload, SocketAddress address, boolean local, ClientBuild build) {
    this.build = build;
    this.payload = payload;
    this.address = address;
    this.local = local;
  }

  /**
   * What the client gave to {@link NetClient.Builder#login(byte[])}. It is the client's word, and
   * may be anything.
   */
  public byte[] payload() {
    return payload.clone();
  }

  /** The payload as UTF-8. */
  public String text() {
    return new String(payload, StandardCharsets.UTF_8);
  }

  /** Where the client is. It has proven that it receives there. */
  public SocketAddress address() {
    return address;
  }

  /** Whether it came from {@link NetServer#connectLocal()}. */
  public boolean isLocal() {
    return local;
  }

  /** The client's build and mods, which this server accepts. */
  public ClientBuild build() {
    return build;
  }
}
