package dev.ghostline.archive.internal.replay.record;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.call.Outgoing;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.server.Distribution;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.internal.server.ServerObserver;
import dev.ghostline.internal.state.capture.ActorState;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.capture.PartState;
import dev.ghostline.internal.state.capture.Subscription;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.spi.RpcMethod;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes down each of a server's ticks from its frame, which has read the game's objects already.
 */
public final class ServerTap extends Tap implements ServerObserver {
  private final Distribution distribution;
  private final Frame frame;

  /** Null if the tape is for nobody from whom anything is hidden. */
  private final @Nullable Sights sights;

  /** The entities on the tape, but for those whose last state it has. */
  private final Set<Entity> live = new ObjectOpenHashSet<>();

  private final Set<Entity> ending = new ObjectOpenHashSet<>();

  /**
   * Of this frame: those that a call or a new part needs to be up to date, and ended placed ones.
   */
  private final Set<Entity> needed = new ObjectLinkedOpenHashSet<>();

  private final LongOpenHashSet endedPlaced = new LongOpenHashSet();
  private final BitReader arguments = new BitReader();

  /** With {@code withSights}, it also takes down who had and who could have had each actor. */
  public ServerTap(ServerLoop server, boolean withSights, Tape.Deck deck) {
    super(server.scene, deck);
    distribution = server.distribution;
    frame = distribution.frame;
    sights = withSights ? new Sights(scene, distribution, tape) : null;
  }

  @Override
  public void start() {
    writeLevel();
    List<PartState> parts = new ArrayList<>();
    for (Entity entity : scene.entities(Object.class)) {
      ActorState actor = frame.find(entity);
      tape.setValuesTime(entity.lookedAtMicros);
      if (actor != null && add(entity)) {
        actor.listParts(Stamps.NEVER, frame.ownBuild(), parts);
        parts.forEach(part -> part.show(tape));
      }
    }
    tape.setValuesTime(Long.MAX_VALUE);
    distribution.setObserving(this, true);
  }

  @Override
  void detach() {
    distribution.setObserving(this, false);
  }

  @Override
  long frameMicros() {
    return scene.serverMicros;
  }

  @Override
  boolean takes(Part part) {
    Entity entity = part.entity();
    return !entity.root.isEnding() && !(entity.root.instance instanceof Unrecorded);
  }

  private boolean add(Entity entity) {
    if (entity.root.instance instanceof Unrecorded) {
      return false;
    }
    live.add(entity);
    entity.parts().forEach(tape::addPart);
    tape.setStanding(entity);
    if (sights != null) {
      sights.add(entity);
    }
    return true;
  }

  @Override
  public void onSpawn(Entity entity) {
    cutIfEnded(entity.id());
    if (add(entity)) {
      needed.add(entity);
    }
  }

  @Override
  public void onPartAdded(Part part) {
    if (live.contains(part.entity())) {
      tape.addPart(part);
      needed.add(part.entity());
    }
  }

  @Override
  public void onPartRemoved(Part part) {
    Entity entity = part.entity();
    if (live.contains(entity)) {
      if (needed.contains(entity) && part.hasBegun()) {
        frame.captureNow(frame.stateOf(entity));
      }
      tape.end(part.id(), Ending.DESTROYED);
    }
  }

  @Override
  public void onOwnership(Entity entity) {
    if (live.contains(entity)) {
      tape.setStanding(entity);
      onExposure(entity);
    }
  }

  @Override
  public void onExposure(Entity entity) {
    if (sights != null) {
      sights.onChange(entity);
    }
  }

  @Override
  public void onGroup(Player player, Object group) {
    if (sights != null) {
      sights.onChange(player);
    }
  }

  @Override
  public void onSight(Subscription subscription, long mask) {
    if (sights != null && live.contains(subscription.actor.entity)) {
      sights.write(subscription, mask);
    }
  }

  @Override
  public void beforeDestroyed(Entity entity) {
    takeLastState(entity);
  }

  private void takeLastState(Entity entity) {
    if (live.remove(entity)) {
      ending.add(entity);
      needed.remove(entity);
      if (entity.root.hasBegun() && !entity.root.isEnding()) {
        frame.captureNow(frame.stateOf(entity));
      }
      if (sights != null) {
        sights.writeLast(entity);
      }
    }
  }

  @Override
  public void onRemove(Entity entity, Ending how) {
    takeLastState(entity);
    if (ending.remove(entity)) {
      tape.end(entity.id(), how);
      if (entity.isPlaced()) {
        endedPlaced.add(entity.id());
      }
    }
  }

  @Override
  public void onPlacedGone(long id) {
    cutIfEnded(id);
    tape.end(id, Ending.DESTROYED);
  }

  /** A frame can say nothing more of an id that has ended in it. */
  private void cutIfEnded(long placedId) {
    if (endedPlaced.contains(placedId)) {
      cutEarly();
    }
  }

  @Override
  public void onCall(Outgoing call, @Nullable Object audience) {
    Part target = requireNonNull(call.part());
    Entity entity = target.entity();
    boolean isLive = live.contains(entity);
    if (!isLive && !ending.contains(entity)) {
      return;
    }
    if (isLive && call.isAttached()) {
      needed.add(entity);
    }
    RpcMethod method = call.method();
    boolean isForMany = sights != null && method.direction() != RpcMethod.Direction.CLIENT;
    LongArrayList only = isForMany ? requireNonNull(sights).hearersOf(entity, audience) : null;
    BitWriter body = call.body.bits;
    arguments.wrap(body.array(), call.prefix(), body.byteLength() - call.prefix());
    tape.call(target, method, call.micros(), arguments, only);
  }

  @Override
  public void onDeparted() {
    cutEarly();
    writeLevel();
  }

  @Override
  void beforeEarlyCut() {
    for (Entity entity : needed) {
      if (entity.root.hasBegun()) {
        frame.captureNow(frame.stateOf(entity));
      }
    }
    if (sights != null) {
      sights.writeEarly(live);
    }
    forgetFrame();
  }

  @Override
  public void onCaptured() {
    if (sights != null) {
      sights.writeChanges();
    }
    forgetFrame();
    cut();
  }

  private void forgetFrame() {
    needed.clear();
    endedPlaced.clear();
  }

  @Override
  public void onClose() {
    stop();
  }
}
