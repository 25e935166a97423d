package dev.ghostline.internal.bridge;

import dev.ghostline.internal.description.ClassSet;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * All that an older build has in common with the present one.
 *
 * @param sets the game's classes, and those of each mod that both have
 * @param problems the changes that cannot be bridged. Unless there are none, the sets have gaps
 */
public record Bridge(String olderVersion, List<SetMapping> sets, List<String> problems) {
  /** What a class is to the engine, whether or not any reference names it. */
  private static final Set<String> KINDS =
      Set.of(
          "dev.ghostline.Actor", "dev.ghostline.ActorComponent", "dev.ghostline.PlayerController");

  public static Bridge between(Description older, Description present) {
    List<SetMapping> sets = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (ClassSet is : present.sets()) {
      ClassSet was = older.setOf(is.mod());
      if (was != null) {
        SetMapping mapping = new SetMapping(was, is, problems);
        checkBases(mapping, is, present, problems);
        // The version of the protocol is the same for both, so any will do.
        if (was.hash(0) == is.hash(0)) {
          checkOrderOfParameters(mapping, is, problems);
        }
        sets.add(mapping);
      }
    }
    return new Bridge(older.version(), List.copyOf(sets), List.copyOf(problems));
  }

  /** The hash has no names of parameters, and a client that has ours is never converted. */
  private static void checkOrderOfParameters(
      SetMapping mapping, ClassSet set, List<String> problems) {
    for (int id = 0; id < set.classes().size(); id++) {
      ClassMapping type = mapping.ofPresentClass(id);
      for (int i = 0; type != null && i < type.older.calls().size(); i++) {
        CallMapping call = type.ofOlderCall(i);
        if (call != null && call.movesParameters) {
          problems.add(
              type.older.name()
                  + "."
                  + call.older.name()
                  + " has reordered its parameters, but the builds have one hash, so a server"
                  + " cannot tell which order a client has");
        }
      }
    }
  }

  /**
   * A reference is only an id, and its reader refuses an object of another class than it expects.
   */
  private static void checkBases(
      SetMapping mapping, ClassSet set, Description present, List<String> problems) {
    Set<String> named = null;
    for (int id = 0; id < set.classes().size(); id++) {
      ClassMapping type = mapping.ofPresentClass(id);
      List<String> bases = set.classes().get(id).bases();
      if (type == null || type.older.bases().equals(bases)) {
        continue;
      }
      named = named != null ? named : namedInBoth(mapping.older, set, present);
      for (String base : new TreeSet<>(named)) {
        if (!base.equals(type.older.name())
            && bases.contains(base) != type.older.bases().contains(base)) {
          problems.add(
              type.older.name()
                  + (bases.contains(base) ? " now extends " : " no longer extends ")
                  + base
                  + ", so the builds disagree on what can name it");
        }
      }
    }
  }

  /**
   * The classes that a reference of both builds may name. A client can have any other set as it is
   * now.
   */
  private static Set<String> namedInBoth(ClassSet older, ClassSet set, Description present) {
    Set<String> named = older.referenced();
    named.retainAll(set.referenced());
    present.sets().stream()
        .filter(other -> !other.mod().equals(set.mod()))
        .forEach(other -> named.addAll(other.referenced()));
    named.addAll(KINDS);
    return named;
  }

  static boolean areSame(List<ValueType> first, List<ValueType> second) {
    return first.size() == second.size()
        && IntStream.range(0, first.size())
            .allMatch(i -> first.get(i).signature().equals(second.get(i).signature()));
  }
}
