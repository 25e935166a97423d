package dev.ghostline.internal.world;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The tree of owners, and possession. It keeps every entity's owning player up to date. */
public final class Ownership {
  private Ownership() {}

  public static void setOwner(Entity entity, @Nullable Entity owner) {
    entity.requireAuthority("set the owner of");
    check(entity, owner);
    if (entity.owner != owner) {
      runHooks(transfer(entity, owner, false));
    }
  }

  /**
   * Gives an entity the owner that a save says, and returns those whose ownership hooks are due.
   */
  public static List<Entity> restore(Entity entity, @Nullable Entity owner, boolean possessed) {
    check(entity, owner);
    return entity.owner == owner ? List.of() : transfer(entity, owner, possessed && !entity.local);
  }

  public static void endWithOwner(Entity entity) {
    entity.requireAuthority("tie to its owner");
    entity.endsWithOwner = true;
  }

  /**
   * All that end with an entity, each before its own owner. A chain may be longer than the stack.
   */
  static List<Entity> dependents(Entity top) {
    List<Entity> all = new ArrayList<>(List.of(top));
    for (int i = 0; i < all.size(); i++) {
      for (Entity child = all.get(i).firstOwned; child != null; child = child.nextSibling) {
        if (child.endsWithOwner) {
          all.add(child);
        }
      }
    }
    Collections.reverse(all);
    return all.subList(0, all.size() - 1);
  }

  public static void possess(Player player, Entity pawn) {
    player.controller().requireAuthority("possess with");
    check(pawn, player.controller());
    if (pawn.local) {
      throw new IllegalArgumentException(pawn + " does not replicate, so it cannot be possessed");
    }
    if (player.pawn != pawn) {
      Set<Entity> changed =
          new LinkedHashSet<>(player.pawn == null ? List.of() : transfer(player.pawn, null, false));
      changed.addAll(transfer(pawn, player.controller(), true));
      runHooks(changed);
    }
  }

  public static void unpossess(Player player) {
    player.controller().requireAuthority("unpossess with");
    if (player.pawn != null) {
      runHooks(transfer(player.pawn, null, false));
    }
  }

  public static void setAutonomous(Entity entity, boolean autonomous) {
    SceneListener listener = entity.listener();
    if (entity.wantsAutonomy != autonomous && (!entity.isSpawned() || entity.hasAuthority())) {
      entity.wantsAutonomy = autonomous;
      listener.onOwnership(entity);
    }
  }

  /**
   * Takes what the server said of a replica, and returns whether its owner or owning player
   * changed.
   */
  public static boolean adopt(
      Entity replica, long ownerId, @Nullable Player player, boolean autonomous) {
    boolean changed = replica.ownerId != ownerId || replica.owningPlayer != player;
    replica.ownerId = ownerId;
    replica.wantsAutonomy = autonomous;
    if (replica.owningPlayer != player) {
      subtree(replica).forEach(entity -> entity.owningPlayer = player);
    }
    return changed;
  }

  static void check(Entity entity, @Nullable Entity owner) {
    if (entity.root.removed) {
      throw new IllegalStateException(entity + " is destroyed");
    }
    if (entity.isController()) {
      throw new IllegalArgumentException("A player's controller cannot have an owner");
    }
    if (owner == null) {
      return;
    }
    if (owner.scene != entity.scene) {
      throw new IllegalArgumentException(owner + " is not in the same world as " + entity);
    }
    if (owner.root.removed) {
      throw new IllegalArgumentException(owner + " is destroyed, and cannot own " + entity);
    }
    Player player = owner.owningPlayer;
    if (player != null && player.left && entity.owningPlayer != player) {
      // Destroying it too would never end if its endPlay spawns a successor.
      throw new IllegalArgumentException(
          owner
              + " belongs to a player who has left, and cannot own "
              + entity
              + "; check isConnected() before giving a player something in endPlay");
    }
    if (owner.local && !entity.local) {
      throw new IllegalArgumentException(
          owner + " does not replicate, and cannot own " + entity + ", which does");
    }
    if (isWithin(owner, entity)) {
      throw new IllegalArgumentException(
          owner + " cannot own " + entity + ": the owners would form a cycle");
    }
  }

  /**
   * Whether {@code top} is or owns an entity. If so, that lies fewer steps below it than it has
   * descendants, so the climb stops when those run out: a long chain is cheap to extend at either
   * end.
   */
  private static boolean isWithin(Entity entity, Entity top) {
    Entity above = entity;
    for (Entity below = top; above != null && below != null; below = nextWithin(top, below)) {
      if (above == top) {
        return true;
      }
      above = above.owner;
    }
    return false;
  }

  /** The entity after this one among {@code top} and its descendants, depth first. */
  private static @Nullable Entity nextWithin(Entity top, Entity entity) {
    if (entity.firstOwned != null) {
      return entity.firstOwned;
    }
    Entity done = entity;
    while (done != top && done.nextSibling == null) {
      done = requireNonNull(done.owner);
    }
    return done == top ? null : done.nextSibling;
  }

  /** Gives a new entity its first owner, of which nobody needs to hear. */
  static void link(Entity entity, @Nullable Entity owner) {
    if (entity.owner != null) {
      join(entity.owner, entity.previousSibling, entity.nextSibling);
      entity.previousSibling = null;
      entity.nextSibling = null;
    }
    entity.owner = owner;
    entity.ownerId = 0;
    if (entity.keeping != null) {
      entity.keeping.awaitedOwner = null;
    }
    if (owner != null) {
      join(owner, owner.lastOwned, entity);
      join(owner, entity, null);
    }
    entity.owningPlayer = owner == null ? null : owner.owningPlayer;
  }

  /** Makes two entities neighbours in their owner's list, where null stands for its ends. */
  private static void join(Entity owner, @Nullable Entity left, @Nullable Entity right) {
    if (left == null) {
      owner.firstOwned = right;
    } else {
      left.nextSibling = right;
    }
    if (right == null) {
      owner.lastOwned = left;
    } else {
      right.previousSibling = left;
    }
  }

  /** Frees what a leaving entity owns, the replicated ones alone if it stays as a local actor. */
  static List<Entity> releaseOwned(Entity entity, boolean replicatedOnly) {
    List<Entity> changed = new ArrayList<>();
    for (Entity child = entity.lastOwned; child != null; ) {
      Entity older = child.previousSibling;
      if (!(replicatedOnly && child.local)) {
        changed.addAll(transfer(child, null, false));
      }
      child = older;
    }
    return changed;
  }

  /** Hooks may change anything, so they run only when a whole operation is done. */
  public static void runHooks(Collection<Entity> changed) {
    changed.forEach(entity -> entity.scene().lifecycle().ownerChanged(entity));
  }

  static void endPossession(Entity entity) {
    if (entity.possessed) {
      entity.possessed = false;
      setPawn(requireNonNull(entity.owningPlayer), null);
    }
  }

  /** Those that an entity owns directly. A replica has no such list, only its owner's id. */
  public static List<Entity> ownedBy(Entity owner) {
    owner.requireAuthority("list what belongs to");
    return below(owner, entity -> false);
  }

  /** An entity and all that it owns, owners first. */
  public static List<Entity> subtree(Entity top) {
    return walk(top, entity -> true);
  }

  /** What an entity owns, and what those own that pass a test, and so on; owners first. */
  public static List<Entity> below(Entity top, Predicate<Entity> descendsInto) {
    List<Entity> all = walk(top, descendsInto);
    return all.subList(1, all.size());
  }

  private static List<Entity> walk(Entity top, Predicate<Entity> descendsInto) {
    List<Entity> all = new ArrayList<>(List.of(top));
    for (int i = 0; i < all.size(); i++) {
      if (i == 0 || descendsInto.test(all.get(i))) {
        for (Entity child = all.get(i).firstOwned; child != null; child = child.nextSibling) {
          all.add(child);
        }
      }
    }
    return all;
  }

  /** Returns the entities whose ownership hooks are due. */
  private static List<Entity> transfer(Entity entity, @Nullable Entity owner, boolean possess) {
    boolean sameOwner = entity.owner == owner;
    Player before = entity.owningPlayer;
    endPossession(entity);
    link(entity, owner);
    entity.possessed = possess;
    List<Entity> affected = before == entity.owningPlayer ? List.of(entity) : subtree(entity);
    affected.forEach(each -> each.owningPlayer = entity.owningPlayer);
    if (possess) {
      setPawn(requireNonNull(entity.owningPlayer), entity);
    }
    affected.forEach(each -> each.listener().onOwnership(each));
    return sameOwner ? List.of() : affected;
  }

  private static void setPawn(Player player, @Nullable Entity pawn) {
    Entity controller = player.controller();
    player.pawn = pawn;
    controller.scene().hooks().pawnChanged(controller, pawn);
    controller.listener().onPawn(controller);
  }
}
