package dev.ghostline.fleet;

import com.sun.net.httpserver.HttpExchange;
import dev.ghostline.sessions.SessionException;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one address may ask of a lobby service, whatever accounts it uses. Any thread.
 *
 * @param requests null if they are not limited
 * @param reservations the most unused ones, or 0 if they are not limited
 */
record AddressLimits(ClientAddresses addresses, @Nullable PlayerRates requests, int reservations) {
  /** Counts a request, and returns the address that it counts against. */
  InetAddress admit(HttpExchange exchange) {
    InetAddress address =
        addresses.clientOf(
            exchange.getRemoteAddress().getAddress(),
            exchange.getRequestHeaders().getOrDefault("X-forwarded-for", List.of()));
    if (requests != null && !requests.allows(ClientAddresses.keyOf(address), System.nanoTime())) {
      throw new SessionException(SessionException.Kind.BUSY, "This address asks too often");
    }
    return address;
  }
}
