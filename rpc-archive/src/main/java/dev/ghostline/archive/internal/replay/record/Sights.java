package dev.ghostline.archive.internal.replay.record;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.interest.Secrecy;
import dev.ghostline.internal.server.Distribution;
import dev.ghostline.internal.state.capture.ActorState;
import dev.ghostline.internal.state.capture.Frame;
import dev.ghostline.internal.state.capture.PartState;
import dev.ghostline.internal.state.capture.Row;
import dev.ghostline.internal.state.capture.Subscription;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes down what a {@link ViewFilter} needs to know later: who had each actor and under which
 * mask, and whom a group, a rule or a mode would have let have it. That is judged at the moment of
 * each capture, since by the time of a clip the game's answers may be others.
 *
 * <p>An actor is hidden at once, but revealed only with its next capture. Until then the tape has
 * values from while it was hidden, which the game may have taken away since.
 */
final class Sights {
  /** An actor that is hidden from some. */
  private static final class Restriction {
    final LongOpenHashSet admitted = new LongOpenHashSet(2);
    long nextRulingMicros;
  }

  private final Scene scene;
  private final Distribution distribution;
  private final Frame frame;
  private final Secrecy secrecy;
  private final TapeWriter tape;
  private final BiPredicate<Object, Player> includes;
  private final List<Player> players = new ArrayList<>();
  private final Set<Entity> known = new ObjectOpenHashSet<>();
  private final Map<Entity, Restriction> restricted = new LinkedHashMap<>();
  private final Set<Entity> ruled = new ObjectLinkedOpenHashSet<>();
  private final Set<Entity> changedEntities = new ObjectLinkedOpenHashSet<>();
  private final Set<Entity> awaitingCapture = new ObjectLinkedOpenHashSet<>();
  private final Set<Player> changedPlayers = new ObjectLinkedOpenHashSet<>();
  private final LongArrayList hearers = new LongArrayList();

  Sights(Scene scene, Distribution distribution, TapeWriter tape) {
    this.scene = scene;
    this.distribution = distribution;
    this.tape = tape;
    frame = distribution.frame;
    secrecy = distribution.secrecy;
    includes = scene.hooks()::includes;
  }

  void add(Entity entity) {
    known.add(entity);
    changedEntities.add(entity);
    if (entity.isController()) {
      players.add(requireNonNull(entity.owningPlayer()));
      onChange(requireNonNull(entity.owningPlayer()));
    }
    for (Subscription subscription : frame.stateOf(entity).subscriptions) {
      Row row = subscription.row();
      if (row != null) {
        write(subscription, row.mask);
      }
    }
  }

  /** Its owner or a setting has changed, which those that follow it feel too. */
  void onChange(Entity entity) {
    changedEntities.add(entity);
    for (Entity owned = entity.firstOwned(); owned != null; owned = owned.nextSibling()) {
      if (owned.exposure.mode() == Exposure.Mode.AS_OWNER) {
        changedEntities.addAll(Ownership.subtree(owned));
      }
    }
  }

  /** They have joined, left, or changed their groups. */
  void onChange(Player player) {
    changedPlayers.add(player);
  }

  void write(Subscription subscription, long mask) {
    ActorState actor = subscription.actor;
    tape.setSight(actor.entity.root, subscription.player, mask & Audiences.EVERYONE);
    for (PartState part : actor.partsWithCustoms()) {
      tape.setSight(part.part, subscription.player, part.maskWithin(mask));
    }
  }

  /** Judges an entity whose last state has just been captured, and forgets it. */
  void writeLast(Entity entity) {
    judgeNow(entity);
    known.remove(entity);
    restricted.remove(entity);
    ruled.remove(entity);
    awaitingCapture.remove(entity);
    if (entity.isController()) {
      players.remove(entity.owningPlayer());
      onChange(requireNonNull(entity.owningPlayer()));
    }
  }

  /** For a frame that ends before the capture, so that no viewer's mask has been settled. */
  void writeEarly(Set<Entity> live) {
    writeChanges();
    for (Entity entity : scene.entities(Object.class)) {
      if (live.contains(entity) && frame.stateOf(entity).isAheadOfItsRows()) {
        judgeNow(entity);
        // So that the capture tells of the masks again.
        frame.onStandingChanged(frame.stateOf(entity));
      }
    }
  }

  private void judgeNow(Entity entity) {
    ActorState actor = frame.stateOf(entity);
    for (Subscription subscription : actor.subscriptions) {
      Player player = subscription.player;
      boolean sees = distribution.seesPresent(entity, player);
      write(subscription, sees ? frame.maskOf(actor, player, Standing.of(entity, player)) : 0);
    }
    judge(entity, /* isUpToDate= */ true);
  }

  /** Comes at the end of each frame. */
  void writeChanges() {
    if (!awaitingCapture.isEmpty()) {
      awaitingCapture.stream().filter(this::isUpToDate).forEach(changedEntities::add);
      awaitingCapture.removeAll(changedEntities);
    }
    if (!changedPlayers.isEmpty()) {
      for (Player player : changedPlayers) {
        restricted.forEach(
            (entity, restriction) -> judge(entity, restriction, player, isUpToDate(entity)));
      }
      changedPlayers.clear();
    }
    if (!changedEntities.isEmpty()) {
      changedEntities.stream()
          .filter(known::contains)
          .forEach(entity -> judge(entity, isUpToDate(entity)));
      changedEntities.clear();
    }
    if (!ruled.isEmpty()) {
      ruled.forEach(this::askRuleIfDue);
    }
  }

  private boolean isUpToDate(Entity entity) {
    return frame.isUpToDate(frame.stateOf(entity));
  }

  private void askRuleIfDue(Entity entity) {
    Restriction restriction = requireNonNull(restricted.get(entity));
    long now = scene.serverMicros;
    if (entity.lookedAtMicros == now || now >= restriction.nextRulingMicros) {
      restriction.nextRulingMicros = now + entity.exposure.period() / Nanos.MICROSECOND;
      judgeForAll(entity, restriction, isUpToDate(entity));
    }
  }

  private void judge(Entity entity, boolean isUpToDate) {
    Secrecy.Need need = secrecy.needOf(entity);
    if (need == Secrecy.Need.RULE) {
      ruled.add(entity);
    } else {
      ruled.remove(entity);
    }
    Restriction restriction = restricted.get(entity);
    if (need != Secrecy.Need.NOTHING) {
      if (restriction == null) {
        restriction = new Restriction();
        restricted.put(entity, restriction);
        tape.setRestricted(entity, true);
      }
      judgeForAll(entity, restriction, isUpToDate);
    } else if (restriction != null && !isUpToDate) {
      awaitingCapture.add(entity);
    } else if (restriction != null) {
      restricted.remove(entity);
      tape.setRestricted(entity, false);
    }
  }

  private void judgeForAll(Entity entity, Restriction restriction, boolean isUpToDate) {
    for (int i = 0; i < players.size(); i++) {
      judge(entity, restriction, players.get(i), isUpToDate);
    }
  }

  private void judge(Entity entity, Restriction restriction, Player player, boolean isUpToDate) {
    long id = TapeWriter.idOf(player);
    boolean admitted = !player.controller().root.isEnding() && secrecy.admits(player, entity);
    if (admitted && !isUpToDate && !restriction.admitted.contains(id) && !has(player, entity)) {
      awaitingCapture.add(entity);
    } else if (admitted ? restriction.admitted.add(id) : restriction.admitted.remove(id)) {
      tape.setAdmitted(entity, id, admitted);
    }
  }

  private boolean has(Player player, Entity entity) {
    return frame.stateOf(entity).subscriptions.stream()
        .anyMatch(subscription -> subscription.player == player && subscription.row() != null);
  }

  /** The players who may hear a multicast that is made now; null for all. The list is reused. */
  @Nullable LongArrayList hearersOf(Entity entity, @Nullable Object audience) {
    if (audience == null && secrecy.needOf(entity) == Secrecy.Need.NOTHING) {
      return null;
    }
    hearers.clear();
    for (int i = 0; i < players.size(); i++) {
      Player player = players.get(i);
      if (secrecy.admits(player, entity)
          && (audience == null || scene.ask(includes, audience, player))) {
        hearers.add(TapeWriter.idOf(player));
      }
    }
    return hearers;
  }
}
