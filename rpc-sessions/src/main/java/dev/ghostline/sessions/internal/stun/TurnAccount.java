package dev.ghostline.sessions.internal.stun;

import java.net.InetSocketAddress;

/** A TURN server, and credentials for it. */
public record TurnAccount(InetSocketAddress server, String username, String password) {
  /** Never shows the password. */
  @Override
  public String toString() {
    return username + " at " + server;
  }
}
