package dev.ghostline.internal.state.capture;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.util.Lists;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.EntityTable;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server's replicated state as of one tick: the rows, which of them changed, and which row each
 * viewer may see. {@link #capture} runs all of the game's code that this takes. From then until
 * {@link #endTick} the senders only read it, and touch no object of the game's.
 */
@SuppressWarnings("deprecation") // The stubs' types are deprecated for games.
public final class Frame {
  private static final long TIDY_MICROS = 100_000;
  private static final long DORMANCY_CHECK_MICROS = 250_000;

  /** The subscriptions that were given another row in this capture. */
  public final List<Subscription> moved = new ArrayList<>();

  /** The placed actors that this tick found to differ from the clients' levels. */
  public final List<ActorState> leftPristine = new ArrayList<>();

  public final Layouts layouts = new Layouts();

  private final Scene scene;
  private final boolean checksDormancy;

  private final EntityTable<ActorState> actors = new EntityTable<>();
  private final PollSchedule schedule = new PollSchedule();
  private final Capturer capturer;
  private final Rows rows;
  private final Consumer<ActorState> captureAndPublish = this::captureAndPublish;

  /** The subscriptions whose mask may have changed. */
  private final List<Subscription> unsettled = new ArrayList<>();

  /** The actors whose journals may hold edits, and those that lost a part in this tick. */
  private final List<ActorState> journaled = new ArrayList<>();

  private final List<ActorState> withRemovals = new ArrayList<>();
  private final List<PartState> parts = new ArrayList<>();
  private long tick = 1;
  private boolean captured;
  private long tidiedAtMicros;
  private long dormancyCheckedAtMicros;

  public Frame(
      Scene scene,
      PeerBuild own,
      int nesting,
      int mostStateBytes,
      double cullDistance,
      boolean checksDormancy) {
    this.scene = scene;
    this.checksDormancy = checksDormancy;
    capturer = new Capturer(scene, layouts, nesting, mostStateBytes);
    rows = new Rows(layouts, own, cullDistance);
  }

  /** The tick that the next send will end. */
  public long tick() {
    return tick;
  }

  /** The server's own. */
  public PeerBuild ownBuild() {
    return rows.own;
  }

  public long micros() {
    return scene.serverMicros;
  }

  /** The numbers of the blocks in which a row changed in this tick. */
  public BitSet changedBlocks() {
    return rows.changedBlocks;
  }

  public @Nullable ActorState find(Entity entity) {
    return actors.get(entity);
  }

  public ActorState stateOf(Entity entity) {
    return requireNonNull(find(entity));
  }

  /** Throws if an entity, as far as it is here already, could not take on these parts. */
  public void checkParts(Entity entity, List<NetType<?>> types) {
    ActorState actor = find(entity);
    int customs = actor == null ? 0 : actor.customCount();
    for (NetType<?> type : types) {
      for (Field field : layouts.of(type).customs) {
        Audiences.checkCustomCount(++customs, field.property());
      }
    }
  }

  public void add(Entity entity) {
    ActorState actor = new ActorState(entity, capturer.translator);
    actors.put(entity, actor);
    for (Part part : entity.parts()) {
      capturer.guardCollections(actor.add(part, layouts.of(part.type())));
    }
    setObserved(actor);
  }

  /** Replaces the observers. A new one is shown nothing of what has been captured so far. */
  public void setObservers(List<? extends CaptureObserver> observers) {
    capturer.observers = List.copyOf(observers);
    for (Entity entity : scene.entities(Object.class)) {
      ActorState actor = find(entity);
      if (actor != null) {
        setObserved(actor);
      }
    }
  }

  private void setObserved(ActorState actor) {
    actor.observed = !capturer.observers.isEmpty();
    if (actor.observed && actor.subscriptions.isEmpty()) {
      schedule.enlist(actor);
      schedule.request(actor, /* exact= */ false);
    }
  }

  /** Comes after its last subscription has ended. */
  public void remove(Entity entity) {
    stateOf(entity).observed = false;
    actors.remove(entity);
  }

  public void addPart(ActorState actor, Part part) {
    PartState state = actor.add(part, layouts.of(part.type()));
    capturer.guardCollections(state);
    onPartsChanged(actor, state);
  }

  public void removePart(ActorState actor, Part part) {
    if (actor.removedSerials.isEmpty()) {
      withRemovals.add(actor);
    }
    onPartsChanged(actor, actor.remove(part));
  }

  private void onPartsChanged(ActorState actor, PartState part) {
    if (part.packed) {
      Rows.retire(actor);
    }
    actor.unpublished |= Audiences.EVERYONE;
    actor.restructured = true;
    schedule.enlist(actor);
    onStandingChanged(actor);
  }

  /** Takes a placed actor's present state as what the clients' levels hold. */
  public void markPristine(ActorState actor) {
    if (actor.subscriptions.isEmpty() && actor.entity.owner() == null) {
      captureNow(actor);
      actor.unpublished = 0;
      actor.unpublishedOverlays = 0;
      actor.pristine = true;
      actor.entity.lookedAtMicros = micros();
    }
  }

  /** Has the viewers' masks worked out again, since the actor's owner or parts have changed. */
  public void onStandingChanged(ActorState actor) {
    endPristine(actor);
    if (actor.observed) {
      // The new standing must not show what was captured under the old, even if no viewer is left.
      schedule.request(actor, /* exact= */ false);
    }
    for (int i = 0; i < actor.subscriptions.size(); i++) {
      unsettle(actor.subscriptions.get(i));
    }
  }

  public void onPushed(ActorState actor, Part part) {
    actor.onPushed(part);
    schedule.enlist(actor);
  }

  public void onDormancy(ActorState actor) {
    schedule.enlist(actor);
  }

  /** Sees to it that this tick's frame has the actor's latest values, if it is not too late. */
  public void requestExact(ActorState actor) {
    if (!captured) {
      schedule.request(actor, /* exact= */ true);
    }
  }

  /** The same, or if nobody sees the actor now, for the first frame in which someone does. */
  public void requestExactOnceSeen(ActorState actor) {
    actor.mustBeExact = true;
    if (actor.isSeen()) {
      requestExact(actor);
    }
  }

  public void subscribe(Subscription subscription) {
    ActorState actor = subscription.actor;
    if (actor.observed && actor.subscriptions.isEmpty()) {
      // As if nobody had looked: its period starts now, and even a dormant one is first seen fresh.
      actor.nextPollMicros = Nanos.LONG_AGO;
      actor.mustBeExact |= !actor.everSubscribed && !actor.entity.isPlaced();
    }
    actor.everSubscribed = true;
    subscription.index = actor.subscriptions.size();
    actor.subscriptions.add(subscription);
    actor.adaptedSubscriptions += subscription.build.isOwn() ? 0 : 1;
    schedule.enlist(actor);
    unsettle(subscription);
  }

  public void unsubscribe(Subscription subscription) {
    List<Subscription> all = subscription.actor.subscriptions;
    Subscription last = all.remove(all.size() - 1);
    if (last != subscription) {
      last.index = subscription.index;
      all.set(last.index, last);
    }
    subscription.index = -1;
    tellSight(subscription, 0);
    if (subscription.row != null) {
      rows.release(subscription.row, micros());
      subscription.row = null;
    }
    if (!subscription.build.isOwn() && --subscription.actor.adaptedSubscriptions == 0) {
      subscription.actor.dropTranslations();
    }
  }

  private void tellSight(Subscription subscription, long mask) {
    for (int i = 0; i < capturer.observers.size(); i++) {
      capturer.observers.get(i).onSight(subscription, mask);
    }
  }

  private void unsettle(Subscription subscription) {
    schedule.request(subscription.actor, /* exact= */ false);
    if (!subscription.inUnsettledList) {
      subscription.inUnsettledList = true;
      unsettled.add(subscription);
    }
  }

  /** Captures an actor in the middle of a tick. Its rows get the changes at the end of it. */
  public void captureNow(ActorState actor) {
    capturer.capture(actor, Stamps.within(tick, actor.stamp), actor.entity.exposure.isForced());
    requestExact(actor);
  }

  /** Whether this tick's capture may look at an entity. */
  public boolean mayCapture(Entity entity) {
    return PollSchedule.mayBeDue(stateOf(entity), micros());
  }

  /** Whether a viewer who came now would be sent an actor as it was last captured. */
  public boolean isUpToDate(ActorState actor) {
    return actor.stamp == Stamps.endOf(tick) || !PollSchedule.mayBeOutdated(actor);
  }

  /** What a player with this standing may see of an actor now. It asks the game. */
  public long maskOf(ActorState actor, Player player, Standing standing) {
    long mask = actor.maskFor(standing);
    for (int i = 0; i < actor.withCustoms.size(); i++) {
      PartState part = actor.withCustoms.get(i);
      for (int custom = 0; custom < part.customBits.length; custom++) {
        boolean shown = scene.ask(part.layout.customs.get(custom), part.part, player);
        mask |= shown ? 1L << part.customBits[custom] : 0;
      }
    }
    return mask;
  }

  /**
   * Looks at every actor that someone sees and that may have changed.
   *
   * @param horizonNs how long a version may still be needed as a baseline after it was superseded
   */
  public void capture(long horizonNs) {
    rows.horizon.advance(tick, micros(), horizonNs / Nanos.MICROSECOND);
    schedule.forEachDue(micros(), captureAndPublish);
    for (int i = 0; i < unsettled.size(); i++) {
      Subscription subscription = unsettled.get(i);
      subscription.inUnsettledList = false;
      if (!subscription.hasEnded()) {
        // A loose component leaves the rows alive, but some of their viewers may lack its class.
        Row row = subscription.row;
        settle(subscription, row != null && row.actor.looksAlikeTo(row.build, subscription.build));
        if (subscription.row == row) {
          // The same bits may stand for the methods of other components now.
          tellSight(subscription, requireNonNull(row).mask);
        }
      }
    }
    unsettled.clear();
    captured = true;
    if (checksDormancy && micros() - dormancyCheckedAtMicros >= DORMANCY_CHECK_MICROS) {
      dormancyCheckedAtMicros = micros();
      scene.entities(Object.class).forEach(this::checkDormancy);
    }
  }

  private void captureAndPublish(ActorState actor) {
    long stamp = Stamps.endOf(tick);
    if (actor.stamp == stamp) {
      return;
    }
    boolean forced = actor.entity.exposure.isForced();
    actor.entity.exposure.clearForced();
    actor.entity.lookedAtMicros = micros();
    capturer.capture(actor, stamp, forced);
    if (actor.unpublished != 0) {
      if (actor.unpublishedOverlays != 0 && !actor.inJournaledList) {
        actor.inJournaledList = true;
        journaled.add(actor);
      }
      rows.publish(actor, tick, micros());
      endPristine(actor);
    }
    for (int i = 0; !actor.withCustoms.isEmpty() && i < actor.subscriptions.size(); i++) {
      if (!actor.subscriptions.get(i).inUnsettledList) {
        settle(actor.subscriptions.get(i), /* rowSuitsBuild= */ true);
      }
    }
  }

  private void settle(Subscription subscription, boolean rowSuitsBuild) {
    ActorState actor = subscription.actor;
    Player player = subscription.player;
    long mask = maskOf(actor, player, Standing.of(actor.entity, player));
    Row before = subscription.row;
    if (before == null || !before.live || before.mask != mask || !rowSuitsBuild) {
      subscription.row = rows.acquire(actor, mask, subscription.build, tick, micros());
      tellSight(subscription, mask);
      if (before != null) {
        rows.release(before, micros());
        moved.add(subscription);
      }
    }
  }

  private void endPristine(ActorState actor) {
    if (actor.pristine) {
      actor.pristine = false;
      leftPristine.add(actor);
    }
  }

  public void endTick() {
    rows.changedBlocks.clear();
    moved.clear();
    leftPristine.clear();
    for (int i = 0; i < withRemovals.size(); i++) {
      withRemovals.get(i).removedSerials.clear();
    }
    withRemovals.clear();
    if (micros() - tidiedAtMicros >= TIDY_MICROS) {
      tidiedAtMicros = micros();
      rows.tidy(micros());
      trimJournals();
    }
    captured = false;
    tick++;
  }

  /** Lets go of the edits that every viewer has. */
  private void trimJournals() {
    int kept = 0;
    for (int i = 0; i < journaled.size(); i++) {
      ActorState actor = journaled.get(i);
      long known = actor.stamp;
      for (int s = 0; s < actor.subscriptions.size(); s++) {
        known = Math.min(known, actor.subscriptions.get(s).baselineStamp());
      }
      actor.inJournaledList = trimJournals(actor, known);
      if (actor.inJournaledList) {
        journaled.set(kept++, actor);
      }
    }
    Lists.truncate(journaled, kept);
  }

  /** Returns whether any edits are left. */
  private boolean trimJournals(ActorState actor, long knownStamp) {
    boolean anyLeft = false;
    actor.listParts(actor.trimmedStamp, parts);
    for (int i = 0; i < parts.size(); i++) {
      anyLeft |= parts.get(i).forgetEditsUpTo(knownStamp);
    }
    parts.clear();
    actor.trimmedStamp = knownStamp;
    return anyLeft;
  }

  private void checkDormancy(Entity entity) {
    ActorState actor = find(entity);
    if (actor == null
        || !entity.exposure.isDormant()
        || entity.exposure.isForced()
        || actor.stamp == Stamps.NEVER
        || actor.reportedDormant) {
      return;
    }
    List<PartState> all = new ArrayList<>();
    actor.listParts(Stamps.NEVER, all);
    List<Property> changed = new ArrayList<>();
    all.forEach(part -> changed.addAll(capturer.uncaptured(part)));
    if (!changed.isEmpty() && !actor.isAheadOfItsRows()) {
      actor.reportedDormant = true;
      scene
          .errors()
          .reportLater(
              new IllegalStateException(
                  entity
                      + " changed "
                      + changed
                      + " while dormant, so clients do not see it. Call flushDormancy() after the"
                      + " change."));
    }
  }
}
