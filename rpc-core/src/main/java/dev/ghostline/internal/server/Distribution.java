package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.call.Peer;
import dev.ghostline.internal.call.Peers;
import dev.ghostline.internal.interest.Interest;
import dev.ghostline.internal.interest.Secrecy;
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
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Passes what happens in a server's scene on to interest and replication, in the order that they
 * need.
 */
public final class Distribution implements SceneListener, Peers {
  final Interest interest;
  final Replicator replicator;
  public final Frame frame;
  public final Secrecy secrecy;
  private final Predicate<Entity> isCaptured;

  /** Replaced and never changed, so that one may leave while it is called. */
  private List<ServerObserver> observers = List.of();

  Distribution(Scene scene, Diagnostics diagnostics, ServerSettings settings) {
    interest = new Interest(scene, settings.cullDistance(), settings.relevantWithoutPosition());
    secrecy = new Secrecy(scene, interest, settings.relevantWithoutPosition());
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
    scene.leapDistance = replicator.leapDistance();
    scene.cullDistance = settings.cullDistance();
  }

  public void setObserving(ServerObserver observer, boolean observing) {
    List<ServerObserver> changed = new ArrayList<>(observers);
    changed.remove(observer);
    if (observing) {
      changed.add(observer);
    }
    observers = changed;
    frame.setObservers(changed);
  }

  <T> void tell(BiConsumer<ServerObserver, T> event, T about) {
    List<ServerObserver> all = observers;
    for (int i = 0; i < all.size(); i++) {
      event.accept(all.get(i), about);
    }
  }

  void tell(Consumer<ServerObserver> event) {
    tell((observer, told) -> told.accept(observer), event);
  }

  /** Takes from a player all that they do not own, or with 0 gives it back. */
  public void holdBehind(Player player, long micros) {
    boolean turns = (player.heldBehindMicros > 0) != (micros > 0);
    player.heldBehindMicros = micros;
    if (turns && player.presence instanceof ServerConnection connection) {
      interest.resurvey(requireNonNull(connection.viewer()));
    }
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
    tell(ServerObserver::onSpawn, entity);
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
    tell(observer -> observer.onPlacedGone(id));
  }

  @Override
  public boolean isPristine(Entity entity) {
    return frame.stateOf(entity).pristine;
  }

  @Override
  public void beforeDestroyed(Entity entity) {
    replicator.beforeDestroyed(entity, this::seesPresent);
    tell(ServerObserver::beforeDestroyed, entity);
  }

  /** Whether a player who has an entity may see it as it is at this moment. */
  public boolean seesPresent(Entity entity, Player player) {
    return player.presence instanceof ServerConnection connection
        && interest.seesPresent(requireNonNull(connection.viewer()), entity);
  }

  @Override
  public void onRemove(Entity entity, Ending ending) {
    if (ending == Ending.TORN_OFF) {
      interest.settle(entity);
    }
    for (ServerObserver observer : observers) {
      observer.onRemove(entity, ending);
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
    tell(ServerObserver::onOwnership, entity);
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
    tell(ServerObserver::onPartAdded, part);
  }

  @Override
  public void onPartRemoved(Part part) {
    tell(ServerObserver::onPartRemoved, part);
    replicator.onPartRemoved(part);
  }

  @Override
  public void onExposure(Entity entity) {
    interest.onChange(entity);
    tell(ServerObserver::onExposure, entity);
  }

  @Override
  public void onMove(Entity entity) {
    interest.onMove(entity);
  }

  @Override
  public void onLeap(Entity entity) {
    ActorState actor = frame.find(entity);
    if (actor != null) {
      replicator.onLeap(actor);
    }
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
    tell(observer -> observer.onGroup(player, group));
  }

  @Override
  public void onSending(Outgoing call, @Nullable Object audience) {
    List<ServerObserver> all = observers;
    for (int i = 0; i < all.size(); i++) {
      all.get(i).onCall(call, audience);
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
