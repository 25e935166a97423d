package dev.ghostline.internal.call;

import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import org.jspecify.annotations.Nullable;

/** The other end of one connection, as calls see it. */
public interface Peer extends Player.Presence {
  /** The player at the other end; null if that is the server. */
  @Nullable Player player();

  /** That player's build; null if the other end is the server, which does all the adapting. */
  @Nullable PeerBuild build();

  Terms terms();

  CallBudget budget();

  boolean isOpen();

  /** Whether the other end has been told of this actor or component. */
  boolean has(Part part);

  /** Queues a call or a reply, with whatever it needs to arrive first. */
  void send(Outgoing message);

  /** Ends the connection. The game hears of it later, at a safe point. */
  void close(DisconnectReason reason);
}
