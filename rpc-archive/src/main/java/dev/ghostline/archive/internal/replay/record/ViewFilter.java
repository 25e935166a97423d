package dev.ghostline.archive.internal.replay.record;

import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.PartRecord;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.state.codec.ElementEdit;
import dev.ghostline.internal.state.model.Audiences;
import dev.ghostline.internal.state.model.Field;
import dev.ghostline.internal.state.model.Layouts;
import dev.ghostline.internal.state.model.PartLayout;
import dev.ghostline.internal.state.model.Standing;
import dev.ghostline.internal.world.Ending;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Copies what a {@link View} may have of each frame into a second state, and only that is ever
 * encoded. So no difference, keyframe or time in a replay can depend on a hidden value.
 */
public final class ViewFilter {
  /** A longer chain of owners counts as hidden. */
  private static final int LONGEST_CHAIN = 64;

  /**
   * The mask of a controller of which only the pawn is shown, so that its player can be followed.
   */
  private static final long PAWN_ONLY = 0;

  public final ReplayState out;

  /** By the number of a class, the layout that says which bits of a mask show each property. */
  private final List<PartLayout> layouts = new ArrayList<>();

  private final LongArrayList lost = new LongArrayList();
  private View view;
  private boolean looksAtAll = true;

  public ViewFilter(Catalog catalog, TypeTable types, View view) {
    this.view = view;
    out = new ReplayState(catalog, MemoryBudget.unlimited());
    Layouts shared = new Layouts();
    types.sets().forEach(set -> set.forEach(type -> layouts.add(shared.of(type))));
  }

  /** Holds from the next frame on. */
  public void setView(View next) {
    looksAtAll |= !next.equals(view);
    view = next;
  }

  /** Begins a frame of {@link #out} with what the view may have of the one that a state is in. */
  public void copyFrame(ReplayState source) {
    out.beginFrame(source.micros);
    out.tickMicros = source.tickMicros;
    out.followed = view.player();
    out.viewLagMicros = view.lagMicros();
    if (out.epoch != source.epoch) {
      out.travel(source.epoch, source.level);
    }
    for (ActorRecord actor : looksAtAll ? source.actors() : source.touched) {
      copyActor(source, actor);
    }
    for (int i = 0; i < source.happenings.size(); i++) {
      copy(source, source.happenings.get(i));
    }
    for (int i = 0; i < lost.size(); i++) {
      out.end(lost.getLong(i), Ending.IRRELEVANT);
    }
    lost.clear();
    if (looksAtAll) {
      source.placedGone.forEach((long id) -> out.end(id, Ending.DESTROYED));
    }
    looksAtAll = false;
  }

  private boolean sees(ActorRecord actor) {
    return (view.player() == 0 || actor.root().maskFor(view.player()) != 0)
        && (view.disclosure() == View.Disclosure.SECRETS || actor.admits(view.recipient()));
  }

  private void copyActor(ReplayState source, ActorRecord from) {
    ActorRecord actor = out.actor(from.id);
    boolean seen = sees(from);
    boolean isFollowable =
        from.root().layout.isController && (view.player() == 0 || view.player() == from.id);
    if (!seen && !isFollowable) {
      if (actor != null) {
        lost.add(from.id);
      }
      return;
    }
    actor = actor != null ? actor : out.addActor(from.id, from.root().layout).actor;
    out.setStanding(actor, from.ownerId, playerOf(source, from));
    for (int i = 0; i < from.parts.size(); i++) {
      PartRecord part = from.parts.get(i);
      // What was captured as a component went was judged by nobody.
      if (i == 0 || (part.ending == null && (seen || part.isDefault))) {
        PartRecord copy = out.part(part.id);
        copyValues(
            part,
            copy != null
                ? copy
                : out.add(actor, part.id, part.layout, part.isDefault, part.ordinal),
            seen ? maskOf(part) : PAWN_ONLY);
      }
    }
  }

  /** A client is told only an actor's own owner, so a hidden one hides whose that is in turn. */
  private long playerOf(ReplayState source, ActorRecord actor) {
    ActorRecord at = actor;
    for (int depth = 0; actor.player != 0 && at != null && depth < LONGEST_CHAIN; depth++) {
      if (at.id == actor.player || view.hidesNothing()) {
        return actor.player;
      }
      at = sees(at) ? source.actor(at.ownerId) : null;
    }
    return view.disclosure() == View.Disclosure.SECRETS && actor.player == view.player()
        ? actor.player
        : 0;
  }

  private long maskOf(PartRecord part) {
    long recipient = view.recipient();
    return switch (view.disclosure()) {
      case PUBLIC -> Audiences.EVERYONE;
      case CONDITIONS -> maskOf(part, recipient);
      case SECRETS ->
          view.player() == 0
              ? -1
              : maskOf(part, view.player())
                  | (recipient != 0 && part.actor.admits(recipient) ? maskOf(part, recipient) : 0);
    };
  }

  private static long maskOf(PartRecord part, long player) {
    boolean owned = player != 0 && part.actor.player == player;
    return Standing.audiencesOf(owned, owned && part.actor.isAutonomous)
        | (part.maskFor(player) & Audiences.CUSTOM);
  }

  private void copyValues(PartRecord from, PartRecord to, long mask) {
    boolean afresh = to.isNew || mask != to.copiedMask || looksAtAll;
    if (!afresh && from.changed.isEmpty()) {
      return;
    }
    to.copiedMask = mask;
    // As on a client, an initial value comes with its part and then stays.
    boolean hasInitials = mask != PAWN_ONLY && view.disclosure() != View.Disclosure.PUBLIC;
    for (Field field : layouts.get(from.layout.number).fields) {
      int property = field.index();
      boolean isInitial = hasInitials && field.isInitial();
      boolean shown =
          mask == PAWN_ONLY
              ? from.layout.isController && property == 0
              : field.isShownBy(mask) || (isInitial && to.isNew);
      if (shown && from.known.get(property)) {
        copyValue(from, to, property, afresh);
      } else if (!isInitial) {
        to.hide(property);
      }
    }
  }

  private static void copyValue(PartRecord from, PartRecord to, int property, boolean afresh) {
    ClassLayout.Storage storage = from.layout.storageOf(property);
    boolean isCollection =
        storage == ClassLayout.Storage.LIST || storage == ClassLayout.Storage.KEYED;
    if (isCollection && !afresh && to.known.get(property)) {
      List<ElementEdit> edits = from.collectionOf(property).unseen;
      for (int i = 0; i < edits.size(); i++) {
        to.edit(property, edits.get(i).kind(), edits.get(i).index(), edits.get(i).element());
      }
    } else if (afresh || from.changed.get(property)) {
      to.copy(from, property);
    }
  }

  private void copy(ReplayState source, Happening happening) {
    if (happening instanceof Happening.Call call) {
      if (out.part(call.target()) != null && hears(call)) {
        out.call(call);
      }
    } else if (happening instanceof Happening.End end) {
      PartRecord part = source.part(end.id());
      // Every client hears that a placed actor is gone, whether or not it had it.
      if (out.part(end.id()) != null || part == null || (part.layout.isActor && end.isForGood())) {
        out.end(end.id(), end.ending());
      }
    }
  }

  private boolean hears(Happening.Call call) {
    boolean asRecipient = !call.isForOwner() && wasFor(call, view.recipient());
    if (view.disclosure() != View.Disclosure.SECRETS) {
      return asRecipient;
    }
    return view.player() == 0
        || wasFor(call, view.player())
        || (asRecipient && view.recipient() != 0);
  }

  private static boolean wasFor(Happening.Call call, long player) {
    Happening.Hearers hearers = call.hearers();
    boolean owns = player != 0 && hearers.owner() == player;
    LongOpenHashSet only = hearers.only();
    return call.isForOwner()
        ? owns
        : !(owns && hearers.skipsOwner()) && (only == null || only.contains(player));
  }
}
