package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.handshake.Invitation;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A player's move to another server, as far as their connection to this one goes. Game thread. */
public final class Departure {
  private final ServerLoop server;
  private final ServerConnection connection;
  private final long number;
  private @Nullable Consumer<DisconnectReason> onAnswer;

  /**
   * Has a connected player's client ask the other server for a place.
   *
   * @param onAnswer hears, between other work, how that server ended the connection
   */
  public Departure(
      ServerLoop server,
      Player player,
      Invitation invitation,
      Consumer<DisconnectReason> onAnswer) {
    this.server = server;
    this.onAnswer = onAnswer;
    connection = (ServerConnection) requireNonNull(player.presence);
    number = connection.departure == null ? 1 : connection.departure.number + 1;
    connection.departure = this;
    requireNonNull(connection.sender())
        .events
        .queueMessage(Message.TRANSFER, number, invitation.write(server.scratch.clear()));
    server.backlogs.check(connection);
  }

  /** Whether a player has a connection that leads anywhere else than to this process. */
  public static boolean isPossibleFor(Player player) {
    return player.presence instanceof ServerConnection connection
        && !LocalHub.isLocal(connection.address());
  }

  public boolean isConnected() {
    return connection.isOpen();
  }

  /** An answer to an earlier invitation, or a second one, is ignored. */
  void onAnswer(Message message) {
    DisconnectReason answer = Goodbye.read(message.body);
    Consumer<DisconnectReason> listener = onAnswer;
    if (message.target == number && listener != null) {
      onAnswer = null;
      server.post(() -> listener.accept(answer));
    }
  }

  /** Has the player leave. Their client is not told until {@link #release}. */
  public void leave(String whereTo) {
    connection.withholdsGoodbye = true;
    connection.close(DisconnectReason.Kind.TRANSFERRED, whereTo);
    server.reap();
  }

  public void release() {
    if (connection.withholdsGoodbye) {
      connection.withholdsGoodbye = false;
      connection.endedAt = server.awakeNs;
    }
  }
}
