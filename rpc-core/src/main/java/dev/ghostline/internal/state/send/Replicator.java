package dev.ghostline.internal.state.send;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.observe.StateSampler;
import dev.ghostline.internal.state.capture.ActorState;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of a server's replication that all viewers share. It passes the world's events to the
 * {@link Frame} and to each viewer's {@link EventQueue}, and holds what their senders reuse.
 */
public final class Replicator {
  /** Entities whose changes one player, or everyone, is to be shown at once. */
  private record Group(List<Entity> entities, @Nullable Player only) {}

  public final Frame frame;

  final StateSampler sampler;
  final StateMessages messages;
  final CohortCache cohorts = new CohortCache();
  final UpdatePlan plan;
  final Rationer rationer = new Rationer();
  final DistanceRates rates;
  final BitWriter scratch = new BitWriter();
  final BitSet scratchBlocks = new BitSet();

  /** The placed actors that are gone, of which every viewer must hear. */
  final LongArrayList placedGone = new LongArrayList();

  /** This tick's calls of {@code World.together}. */
  private final List<Group> groups = new ArrayList<>();

  private final List<Watch> members = new ArrayList<>();

  /** {@code fullRateDistance} is infinite if all actors go at the full rate. */
  public Replicator(Frame frame, StateSampler sampler, double fullRateDistance) {
    this.frame = frame;
    this.sampler = sampler;
    messages = new StateMessages(frame, sampler);
    plan = new UpdatePlan(frame, cohorts);
    rates = new DistanceRates(fullRateDistance);
  }

  /** The most ticks between two updates of an actor that keeps changing, on a line with room. */
  public int longestPeriodTicks() {
    return rates.isOn() ? DistanceRates.SLOWEST : 1;
  }

  /** How far an actor or a viewer may move before its distances must be measured again. */
  public double leapDistance() {
    return rates.leapDistance;
  }

  public void onLeap(ActorState actor) {
    for (int i = 0; i < actor.subscriptions.size(); i++) {
      Watch watch = Watch.of(actor, i);
      if (watch.blockView != null) {
        rates.rate(watch.blockView, requireNonNull(watch.sentRow).bit(), watch.sender.vantage);
      }
    }
  }

  /** Sends each viewer of an entity the last state that it may see. */
  public void beforeDestroyed(Entity entity, BiPredicate<Entity, Player> seesPresent) {
    ActorState actor = frame.stateOf(entity);
    List<Watch> seeing = new ArrayList<>(0);
    for (int i = 0; i < actor.subscriptions.size() && actor.hasProperties(); i++) {
      Watch watch = Watch.of(actor, i);
      if (watch.written && seesPresent.test(entity, watch.player)) {
        seeing.add(watch);
      } else {
        watch.sender.events.queueStateOfLastTick(watch);
      }
    }
    if (!seeing.isEmpty()) {
      frame.captureNow(actor);
      seeing.forEach(watch -> watch.sender.events.queuePresentState(watch));
    }
  }

  public void onPlacedGone(long id) {
    placedGone.add(id);
  }

  public void forgetPlaced() {
    placedGone.clear();
  }

  public void beforePartsChange(Entity entity) {
    forEachWatch(frame.stateOf(entity), EventQueue::beforePartsChange);
  }

  public void onPartAdded(Part part) {
    ActorState actor = frame.stateOf(part.entity());
    frame.addPart(actor, part);
    forEachWatch(actor, EventQueue::reanchor);
  }

  public void onPartRemoved(Part part) {
    ActorState actor = frame.stateOf(part.entity());
    frame.removePart(actor, part);
    forEachWatch(actor, EventQueue::reanchor);
  }

  public void onOwnership(Entity entity) {
    ActorState actor = frame.stateOf(entity);
    frame.onStandingChanged(actor);
    forEachWatch(actor, EventQueue::onOwnership);
  }

  public void onTogether(List<Entity> entities, @Nullable Player only) {
    groups.add(new Group(entities, only));
  }

  private static void forEachWatch(ActorState actor, BiConsumer<EventQueue, Watch> action) {
    for (int i = 0; i < actor.subscriptions.size(); i++) {
      Watch watch = Watch.of(actor, i);
      action.accept(watch.sender.events, watch);
    }
  }

  /**
   * Captures the frame, and queues the spawns and anchors that follow from it.
   *
   * @param horizonNs how long a version may still be needed as a baseline after it was superseded
   */
  public void capture(long horizonNs) {
    frame.capture(horizonNs);
    for (int i = 0; i < frame.leftPristine.size(); i++) {
      forEachWatch(
          frame.leftPristine.get(i), (events, watch) -> events.spawns.add(watch, frame.micros()));
    }
    for (int i = 0; i < frame.moved.size(); i++) {
      Watch watch = (Watch) frame.moved.get(i);
      watch.sender.events.reanchor(watch);
    }
    for (int i = 0; i < groups.size(); i++) {
      batch(groups.get(i));
    }
    groups.clear();
  }

  /**
   * A viewer that has none of a group cannot show them apart. One that sees only one of them can:
   * another's despawn may still be on its way, or its spawn may soon be.
   */
  private void batch(Group group) {
    for (Entity entity : group.entities) {
      ActorState actor = frame.find(entity);
      for (int i = 0; actor != null && i < actor.subscriptions.size(); i++) {
        Watch watch = Watch.of(actor, i);
        if (group.only == null || group.only == watch.player) {
          members.add(watch);
          watch.sender.hasMember |= watch.announced || entity.isPlaced();
        }
      }
    }
    for (Watch watch : members) {
      if (watch.sender.hasMember || watch.sender.events.despawnTick == frame.tick()) {
        watch.sender.addToBatch(watch);
      }
    }
    for (Watch watch : members) {
      watch.sender.hasMember = false;
    }
    members.clear();
  }

  public void endTick() {
    frame.endTick();
    sampler.endTick();
    messages.endTick();
    plan.clear();
    cohorts.clear();
  }
}
