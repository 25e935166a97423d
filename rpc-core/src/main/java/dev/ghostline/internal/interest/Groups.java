package dev.ghostline.internal.interest;

import dev.ghostline.internal.world.Errors;
import dev.ghostline.internal.world.Player;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The subjects of each group. A group's key is the game's own object, whose {@code equals} and
 * {@code hashCode} run here in the middle of other work. If one throws, that is reported, and
 * nobody sees more than they may.
 */
final class Groups {
  /** A subject's place in one index of groups. */
  static final class Membership {
    @Nullable Object key;
    private @Nullable Set<Subject> members;
  }

  private final Map<Object, Set<Subject>> byKey = new HashMap<>();

  /** The subjects whose key threw as they were filed. Any change of a group may concern them. */
  private final Set<Subject> unfiled = new LinkedHashSet<>();

  private final Errors errors;

  Groups(Errors errors) {
    this.errors = errors;
  }

  /** Moves a subject to a group, or to none. */
  @SuppressWarnings("ReferenceEquality") // The same object needs none of the game's code.
  void file(Subject subject, Membership membership, @Nullable Object key) {
    Object oldKey = membership.key;
    if (key == oldKey) {
      return;
    }
    Set<Subject> oldMembers = membership.members;
    membership.key = key;
    membership.members = null;
    try {
      if (oldMembers != null && oldMembers.remove(subject) && oldMembers.isEmpty()) {
        byKey.computeIfPresent(oldKey, (unused, members) -> members.isEmpty() ? null : members);
      }
      if (key != null) {
        membership.members = byKey.computeIfAbsent(key, unused -> new LinkedHashSet<>());
      }
    } catch (Throwable error) {
      errors.reportLater(error);
      membership.members = key == null ? null : unfiled;
    }
    if (membership.members != null) {
      membership.members.add(subject);
    }
  }

  /** A new list with at least the subjects of a group. */
  List<Subject> membersOf(Object key) {
    List<Subject> members = new ArrayList<>(unfiled);
    try {
      members.addAll(byKey.getOrDefault(key, Set.of()));
    } catch (Throwable error) {
      errors.reportLater(error);
      byKey.values().forEach(members::addAll);
    }
    return members;
  }

  boolean admits(Player player, Object key) {
    try {
      return player.groups().contains(key);
    } catch (Throwable error) {
      errors.reportLater(error);
      return false;
    }
  }
}
