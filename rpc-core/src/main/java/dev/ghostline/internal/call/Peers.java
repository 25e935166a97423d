package dev.ghostline.internal.call;

import dev.ghostline.internal.world.Entity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The connections of an endpoint, as calls see them. */
public interface Peers {
  /** On a client, its connection if it has one. */
  default @Nullable Peer server() {
    return null;
  }

  /** On a server, hears of a call that is meant to bring its actor's state along. */
  default void onAttachedCall(Entity entity) {}

  /** On a server, hears once of each call that goes to clients, even if none has its actor. */
  default void onSending(Outgoing call, @Nullable Object audience) {}

  /** On a server, adds those to which an entity is relevant. */
  default void addViewers(Entity entity, List<Peer> into) {}
}
