package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.call.Peers;
import dev.ghostline.internal.interest.Interest;
import dev.ghostline.internal.interest.Viewer;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.observe.StateSampler;
import dev.ghostline.internal.state.capture.ActorState;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.send.Replicator;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.internal.world.SceneListener;
import dev.ghostline.spi.NetType;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes what happens in a server's scene on to interest and replication, in the order that they
 * need.
 */
final class Distribution implements SceneListener, Peers {
  final Interest interest;
  final Replicator replicator;
  private final Frame frame;
  private final Predicate<Entity> isCaptured;

  Distribution(Scene scene, Diagnostics diagnostics, ServerSettings settings) {
    interest = new Interest(scene, settings.cullDistance(), settings.relevantWithoutPosition());
    frame =
        new Frame(
            scene,
            settings.builds().own(),
            settings.limits().nesting(),
            Terms.ofServer(settings.limits()).sendBytes(),
            settings.cullDistance(),
            settings.checksDormancy());
    replicator = new Replicator(frame, new StateSampler(diagnostics), settings.fullRateDistance());
    isCaptured = frame::mayCapture;
    scene.fullRateDistance = settings.fullRateDistance();
    scene.cullDistance = settings.cullDistance();
  }

  /** Comes just before the capture. */
  void updateInterest(long nowNs) {
    interest.update(nowNs, isCaptured);
  }

  @Override
  public void checkParts(Entity entity, List<NetType<?>> types) {
    frame.checkParts(entity, types);
  }

  @Override
  public void onSpawn(Entity entity) {
    frame.add(entity);
    interest.add(entity);
  }

  @Override
  public void onPlaced(Entity entity) {
    if (!entity.keeping().leftLevelState) {
      frame.markPristine(frame.stateOf(entity));
    }
  }

  @Override
  public void onPlacedGone(long id) {
    replicator.onPlacedGone(id);
  }

  @Override
  public boolean isPristine(Entity entity) {
    return frame.stateOf(entity).pristine;
  }

  @Override
  public void beforeDestroyed(Entity entity) {
    replicator.beforeDestroyed(entity, this::seesPresent);
  }

  private boolean seesPresent(Entity entity, Player player) {
    return player.presence instanceof ServerConnection connection
        && interest.seesPresent(requireNonNull(connection.viewer()), entity);
  }

  @Override
  public void onRemove(Entity entity, Ending ending) {
    if (ending == Ending.TORN_OFF) {
      interest.settle(entity);
    }
    interest.remove(entity, ending);
    frame.remove(entity);
    if (entity.isPlaced() && ending != Ending.IRRELEVANT) {
      replicator.onPlacedGone(entity.id());
    }
  }

  @Override
  public void onOwnership(Entity entity) {
    Entity owner = entity.owner();
    if (owner != null && owner.root.hasBegun()) {
      // It may have been spawned in this tick, and what follows it must not vanish for a moment.
      interest.settle(owner);
    }
    // First, so that a client which loses sight of it hears only of that.
    interest.onChange(entity);
    replicator.onOwnership(entity);
  }

  @Override
  public void onPawn(Entity controller) {
    if (requireNonNull(controller.owningPlayer()).presence instanceof ServerConnection connection) {
      requireNonNull(connection.sender()).events.require(controller, true, 0);
    }
  }

  @Override
  public void beforePartsChange(Entity entity) {
    replicator.beforePartsChange(entity);
  }

  @Override
  public void onPartAdded(Part part) {
    replicator.onPartAdded(part);
  }

  @Override
  public void onPartRemoved(Part part) {
    replicator.onPartRemoved(part);
  }

  @Override
  public void onExposure(Entity entity) {
    interest.onChange(entity);
  }

  @Override
  public void onMove(Entity entity) {
    interest.onMove(entity);
  }

  @Override
  public void onPushed(Part part) {
    ActorState actor = frame.find(part.entity());
    if (actor != null) {
      frame.onPushed(actor, part);
    }
  }

  @Override
  public void onAttachedCall(Entity entity) {
    ActorState actor = frame.find(entity);
    if (actor != null) {
      frame.requestExactOnceSeen(actor);
    }
  }

  @Override
  public void onTogether(List<Entity> entities, @Nullable Player only) {
    replicator.onTogether(entities, only);
  }

  @Override
  public void onDormancy(Entity entity) {
    frame.onDormancy(frame.stateOf(entity));
  }

  @Override
  public void onGroup(Player player, Object group) {
    if (player.presence instanceof ServerConnection connection) {
      interest.onGroup(requireNonNull(connection.viewer()), group);
    }
  }

  @Override
  public void onViewDistance(Player player) {
    if (player.presence instanceof ServerConnection connection) {
      interest.onViewDistance(requireNonNull(connection.viewer()));
    }
  }

  @Override
  public void addViewers(Entity entity, List<Peer> into) {
    List<Viewer> viewers = interest.viewersOf(entity);
    for (int i = 0; i < viewers.size(); i++) {
      if (viewers.get(i).player().presence instanceof Peer peer) {
        into.add(peer);
      }
    }
  }
}
