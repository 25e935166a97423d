package dev.ghostline.fleet;

import dev.ghostline.sessions.Reservation;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.LobbyWire;
import java.time.Duration;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A lobby service's requests about its fleet. Any thread.
 *
 * @param reservationsPerAddress the most unused ones, or 0 if they are not limited
 */
record FleetDesk(Directory directory, TicketIssuer issuer, int reservationsPerAddress) {
  @Nullable BiFunction<Form, Caller, Reply> actionOf(String route) {
    return switch (route) {
      case "GET /" + LobbyWire.SESSIONS -> (request, caller) -> find(request);
      case "POST /" + LobbyWire.RESERVATIONS -> this::reserve;
      default -> null;
    };
  }

  private Reply find(Form request) {
    return Reply.of(
        LobbyWire.write(
            directory.find(LobbyWire.readSchemaHash(request), LobbyWire.readQuery(request))));
  }

  private Reply reserve(Form request, Caller caller) {
    String id = request.text("session");
    // The slot is held for as long as any server could accept the ticket.
    Duration hold = issuer.lifetime.plus(TicketGate.LEEWAY.multipliedBy(2));
    Session session =
        reservationsPerAddress == 0
            ? directory.reserve(id, caller.player(), hold)
            : directory.reserve(id, caller.player(), hold, caller.source(), reservationsPerAddress);
    return Reply.of(
        LobbyWire.write(new Reservation(session, issuer.issue(caller.player(), session))));
  }
}
