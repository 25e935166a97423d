package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.call.Peers;
import dev.ghostline.internal.interest.Interest;
import dev.ghostline.internal.interest.Viewer;
import dev.ghostline.internal.observe.Diagnostics;
import dev.ghostline.internal.replication.Replicator;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.internal.world.SceneListener;
import dev.ghostline.spi.NetType;
import java.util.List;

/**
 * Passes what happens in a server's scene on to interest and replication, in the order that they
 * need.
 */
final class Distribution implements SceneListener, Peers {
  final Interest interest;
  final Replicator replicator;

  Distribution(Scene scene, Diagnostics diagnostics, ServerSettings settings) {
    interest = new Interest(scene, settings.cullDistance(), settings.relevantWithoutPosition());
    replicator = new Replicator(scene, diagnostics, settings.limits(), settings.checksDormancy());
  }

  @Override
  public void checkParts(List<NetType<?>> types) {
    replicator.checkParts(types);
  }

  @Override
  public void onSpawn(Entity entity) {
    replicator.add(entity);
    interest.add(entity);
  }

  @Override
  public void onPlaced(Entity entity) {
    replicator.markPristine(entity);
  }

  @Override
  public void onRemove(Entity entity, Ending ending) {
    if (ending == Ending.TORN_OFF) {
      interest.settle(entity);
    }
    interest.remove(entity, ending);
    replicator.remove(entity);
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
      requireNonNull(connection.view()).require(controller, true, 0);
    }
  }

  @Override
  public void beforePartsChange(Entity entity) {
    replicator.beforePartsChange(entity);
  }

  @Override
  public void afterPartsChange(Entity entity) {
    replicator.afterPartsChange(entity);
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
  public void onDirty(Entity entity) {
    replicator.onDirty(entity);
  }

  @Override
  public void onDormancy(Entity entity) {
    replicator.onDormancy(entity);
  }

  @Override
  public void onGroup(Player player, Object group) {
    if (player.presence instanceof ServerConnection connection) {
      interest.onGroup(requireNonNull(connection.viewer()), group);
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
