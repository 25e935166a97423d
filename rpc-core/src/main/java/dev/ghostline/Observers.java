package dev.ghostline;

import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.observe.Probe;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Errors;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DropCause;
import dev.ghostline.net.TickPhase;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.RpcMethod;
import java.net.SocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Passes the engine's events on to an endpoint's observers. The loops are written out because a
 * lambda would be allocated for each call.
 */
final class Observers implements Probe {
  private final Diagnostics diagnostics;
  private final Errors errors;

  /** Each observer, with its place in the order of registration. */
  private final IdentityHashMap<NetObserver, Long> registered = new IdentityHashMap<>();

  private long added;

  /** A copy to loop over, so that an observer may remove itself. Null after a change. */
  private NetObserver @Nullable [] snapshot;

  Observers(Diagnostics diagnostics, Errors errors) {
    this.errors = errors;
    this.diagnostics = diagnostics;
  }

  void add(NetObserver observer) {
    if (registered.putIfAbsent(observer, added++) != null) {
      throw new IllegalArgumentException("That observer is registered already");
    }
    snapshot = null;
    diagnostics.setProbe(this);
  }

  void remove(NetObserver observer) {
    registered.remove(observer);
    snapshot = null;
    diagnostics.setProbe(registered.isEmpty() ? null : this);
  }

  private NetObserver[] all() {
    if (snapshot == null) {
      snapshot = registered.keySet().toArray(new NetObserver[0]);
      Arrays.sort(snapshot, Comparator.comparing(registered::get));
    }
    return snapshot;
  }

  private static @Nullable PlayerController controllerOf(@Nullable Player player) {
    return player == null ? null : PlayerController.of(player);
  }

  @Override
  public void onPhase(TickPhase phase) {
    for (NetObserver observer : all()) {
      try {
        observer.onPhase(phase);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onCallSent(Part target, RpcMethod method, @Nullable Player player, int bytes) {
    for (NetObserver observer : all()) {
      try {
        observer.onCallSent(
            (Networked) target.instance, method.toString(), controllerOf(player), bytes);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onCallReceived(Part target, RpcMethod method, @Nullable Player player, int bytes) {
    for (NetObserver observer : all()) {
      try {
        observer.onCallReceived(
            (Networked) target.instance, method.toString(), controllerOf(player), bytes);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onCallFinished() {
    for (NetObserver observer : all()) {
      try {
        observer.onCallFinished();
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onCallDropped(
      long targetId,
      @Nullable Part target,
      @Nullable RpcMethod method,
      @Nullable Player player,
      DropCause cause) {
    for (NetObserver observer : all()) {
      try {
        observer.onCallDropped(
            targetId,
            target == null ? null : (Networked) target.instance,
            method == null ? "?" : method.toString(),
            controllerOf(player),
            cause);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onRemoved(Part part, Ending ending) {
    EndReason reason = ending == Ending.TORN_OFF ? null : GameHooks.reasonOf(ending);
    for (NetObserver observer : all()) {
      try {
        observer.onRemoved((Networked) part.instance, reason);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onStateSampled(
      Part target, @Nullable Property property, Player player, double bytes) {
    for (NetObserver observer : all()) {
      try {
        observer.onStateSampled(
            (Networked) target.instance,
            property == null ? null : property.toString(),
            PlayerController.of(player),
            bytes);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onDisconnect(SocketAddress peer, @Nullable Player player, DisconnectReason reason) {
    for (NetObserver observer : all()) {
      try {
        observer.onDisconnect(peer, controllerOf(player), reason);
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }

  @Override
  public void onClose() {
    for (NetObserver observer : all()) {
      try {
        observer.onClose();
      } catch (Throwable error) {
        errors.reportLater(error);
      }
    }
  }
}
