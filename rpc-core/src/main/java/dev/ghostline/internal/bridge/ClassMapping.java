package dev.ghostline.internal.bridge;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.ValueType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A class that both builds have. Its members are matched by their names on the wire. Immutable. */
public final class ClassMapping {
  public final ClassDescription older;

  /** Its number among the older classes of the game, or of its mod. */
  public final int olderId;

  /** Whether both have the same properties, with the same types and conditions. */
  public final boolean hasSameState;

  private final @Nullable PropertyMapping[] byOlderProperty;
  private final @Nullable CallMapping[] byOlderCall;
  private final @Nullable CallMapping[] byPresentCall;

  /** A member that cannot be bridged adds to {@code problems}. */
  ClassMapping(
      ClassDescription older, int olderId, ClassDescription present, List<String> problems) {
    this.older = older;
    this.olderId = olderId;
    byOlderProperty = new PropertyMapping[older.properties().size()];
    byOlderCall = new CallMapping[older.calls().size()];
    byPresentCall = new CallMapping[present.calls().size()];
    pair(
        older.properties(),
        present.properties(),
        PropertyDescription::name,
        problems,
        (was, is, path) ->
            byOlderProperty[was] =
                PropertyMapping.of(
                    older.properties().get(was), present.properties().get(is), is, path));
    pair(
        older.calls(),
        present.calls(),
        CallDescription::name,
        problems,
        (was, is, path) -> {
          byOlderCall[was] =
              new CallMapping(older.calls().get(was), was, present.calls().get(is), is, path);
          byPresentCall[is] = byOlderCall[was];
        });
    hasSameState =
        byOlderProperty.length == present.properties().size()
            && IntStream.range(0, byOlderProperty.length)
                .allMatch(i -> older.properties().get(i).isSameAs(present.properties().get(i)));
    checkTypeArguments(present, problems);
  }

  private interface Mapper {
    void map(int olderIndex, int presentIndex, String path);
  }

  private <T> void pair(
      List<T> was, List<T> is, Function<T, String> name, List<String> problems, Mapper mapper) {
    int[] presentOf = Pairing.byName(was, is, name);
    for (int i = 0; i < presentOf.length; i++) {
      try {
        if (presentOf[i] >= 0) {
          mapper.map(i, presentOf[i], older.name() + "." + name.apply(was.get(i)));
        }
      } catch (UnbridgeableException e) {
        problems.add(requireNonNull(e.getMessage()));
      }
    }
  }

  /** A client steps these itself, and must get exactly the server's result. */
  private void checkTypeArguments(ClassDescription present, List<String> problems) {
    List<ValueType> was = older.typeArguments();
    List<ValueType> is = present.typeArguments();
    for (int i = 0;
        older.spawnable() && present.spawnable() && i < Math.max(was.size(), is.size());
        i++) {
      boolean isInBoth = i < was.size() && i < is.size();
      if (!isInBoth || !was.get(i).signature().equals(is.get(i).signature())) {
        problems.add(
            older.name()
                + " has changed its type argument "
                + (i + 1)
                + (isInBoth ? changedComponents(was.get(i), is.get(i)) : "")
                + ": a predicted input or state must be the same on both ends");
      }
    }
  }

  private static String changedComponents(ValueType was, ValueType is) {
    Set<String> names = new TreeSet<>();
    if (was instanceof ValueType.Struct before && is instanceof ValueType.Struct after) {
      Map<String, String> unmatched = new HashMap<>();
      before.members().forEach(each -> unmatched.put(each.name(), each.type().signature()));
      for (ValueType.Member each : after.members()) {
        if (!each.type().signature().equals(unmatched.remove(each.name()))) {
          names.add(each.name());
        }
      }
      names.addAll(unmatched.keySet());
    }
    return names.isEmpty() ? "" : ", in " + String.join(" and ", names);
  }

  /** Null if the present build lacks that property of the older one. */
  public @Nullable PropertyMapping ofOlderProperty(int index) {
    return byOlderProperty[index];
  }

  /** Null if the present build lacks that call of the older one, or the older one does too. */
  public @Nullable CallMapping ofOlderCall(int id) {
    return id >= 0 && id < byOlderCall.length ? byOlderCall[id] : null;
  }

  /** Null if the older build lacks that call of the present one. */
  public @Nullable CallMapping ofPresentCall(int id) {
    return byPresentCall[id];
  }
}
