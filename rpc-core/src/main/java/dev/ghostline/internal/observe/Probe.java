package dev.ghostline.internal.observe;

import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.RpcMethod;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/** The game's observers, as the engine sees them. It never throws. */
public interface Probe {
  void onPhase(TickPhase phase);

  void onCallSent(Part target, RpcMethod method, @Nullable Player player, int bytes);

  void onCallReceived(Part target, RpcMethod method, @Nullable Player player, int bytes);

  void onCallFinished();

  void onCallDropped(
      long targetId,
      @Nullable Part target,
      @Nullable RpcMethod method,
      @Nullable Player player,
      DropCause cause);

  void onRemoved(Part part, Ending ending);

  void onStateSampled(Part target, @Nullable Property property, Player player, double bytes);

  void onDisconnect(SocketAddress peer, @Nullable Player player, DisconnectReason reason);

  void onClose();
}
