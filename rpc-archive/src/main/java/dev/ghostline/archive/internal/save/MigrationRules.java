package dev.ghostline.archive.internal.save;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a game's migration says.
 *
 * @param conversions lowest revision first
 */
public record MigrationRules(List<Conversion> conversions, Set<String> dropped) {
  public record Conversion(
      int revision, Class<?> type, Consumer<Map<String, @Nullable Object>> change) {}

  public static final MigrationRules NONE = new MigrationRules(List.of(), Set.of());

  public MigrationRules with(Conversion added) {
    return new MigrationRules(
        Stream.concat(conversions.stream(), Stream.of(added))
            .sorted(Comparator.comparingInt(Conversion::revision))
            .toList(),
        dropped);
  }

  public MigrationRules dropping(String name) {
    return new MigrationRules(
        conversions,
        Stream.concat(dropped.stream(), Stream.of(name)).collect(Collectors.toUnmodifiableSet()));
  }

  public int revision() {
    return conversions.isEmpty() ? 0 : conversions.get(conversions.size() - 1).revision();
  }
}
