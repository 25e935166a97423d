package dev.ghostline.internal.client;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.net.ServerIdentity;
import java.net.SocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A server to dial.
 *
 * @param pass null for the login that the game gave
 */
public record Route(
    List<SocketAddress> addresses, @Nullable ServerIdentity pin, @Nullable Pass pass) {
  Route with(Pass.Step step, String lastWord) {
    return new Route(addresses, pin, new Pass(step, requireNonNull(pass).ticket(), lastWord));
  }

  boolean is(Pass.Step step) {
    return pass != null && pass.step() == step;
  }
}
