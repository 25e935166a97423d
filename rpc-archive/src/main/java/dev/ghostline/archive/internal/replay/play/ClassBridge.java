package dev.ghostline.archive.internal.replay.play;

import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.ClassLayout;
import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.Upgrade;
import dev.ghostline.internal.description.CallDescription;
import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.spi.NetType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Leads from a recorded class to the one that has its name today. Members match by name. */
final class ClassBridge {
  /**
   * Where a recorded member goes.
   *
   * @param conversion null if the encoding is the same
   */
  record Member(int number, @Nullable Conversion conversion) {}

  private static final int MOST_NAMED = 5;

  final NetType<?> type;

  /** Today's class, as it would be recorded. */
  final ClassLayout present;

  /** By their recorded numbers; null for those that today's class lacks. */
  final @Nullable Member[] properties;

  final @Nullable Member[] calls;

  private ClassBridge(
      ClassLayout recorded, NetType<?> type, ClassLayout present, List<String> problems) {
    this.type = type;
    this.present = present;
    ClassDescription was = recorded.description;
    ClassDescription is = present.description;
    if (recorded.isActor != present.isActor || recorded.isController != present.isController) {
      problems.add(was.name() + " is no longer the same kind of thing");
    }
    if (!Upgrade.areSame(was.typeArguments(), is.typeArguments())) {
      problems.add(was.name() + " has changed its predicted input or state");
    }
    properties = new Member[was.properties().size()];
    int[] found = Upgrade.byName(was.properties(), is.properties(), PropertyDescription::name);
    for (int i = 0; i < found.length; i++) {
      PropertyDescription older = was.properties().get(i);
      if (found[i] >= 0) {
        String path = was.name() + "." + older.name();
        properties[i] =
            new Member(
                found[i], Upgrade.ofProperty(older, is.properties().get(found[i]), path, problems));
      }
    }
    calls = new Member[was.calls().size()];
    found = Upgrade.byName(was.calls(), is.calls(), CallDescription::name);
    for (int i = 0; i < found.length; i++) {
      CallDescription older = was.calls().get(i);
      if (found[i] >= 0 && older.reachesClients() && is.calls().get(found[i]).reachesClients()) {
        String path = was.name() + "." + older.name();
        calls[i] =
            new Member(
                found[i], Upgrade.ofArguments(older, is.calls().get(found[i]), path, problems));
      }
    }
  }

  /**
   * By the numbers of the recorded classes; null for those that the schema lacks.
   *
   * @throws Refusal if a change cannot be bridged, or the two have nothing in common
   */
  static @Nullable ClassBridge[] between(Catalog recorded, TypeTable table) {
    Catalog own = new Catalog(table.description());
    List<ClassLayout> present = own.classes;
    List<NetType<?>> types = table.sets().stream().flatMap(List::stream).toList();
    int[] found = Upgrade.byName(recorded.classes, present, ClassLayout::name);
    if (recorded.sharedMods != null) {
      dropUnshared(found, recorded.modsOfClasses(), own.modsOfClasses(), recorded.sharedMods);
    }
    List<String> problems = new ArrayList<>();
    @Nullable ClassBridge[] bridges = new ClassBridge[found.length];
    for (int i = 0; i < found.length; i++) {
      if (found[i] >= 0
          && recorded.classes.get(i).description.spawnable()
          && types.get(found[i]).isSpawnable()) {
        bridges[i] =
            new ClassBridge(
                recorded.classes.get(i), types.get(found[i]), present.get(found[i]), problems);
      }
    }
    // Every schema has the plain controller.
    if (found.length > 1 && IntStream.of(found).filter(number -> number >= 0).count() <= 1) {
      throw new Refusal("is of another game: the schema has none of its classes");
    }
    if (!problems.isEmpty()) {
      int named = Math.min(MOST_NAMED, problems.size());
      throw new Refusal(
          "cannot be played with this schema: "
              + String.join("; ", problems.subList(0, named))
              + (named < problems.size() ? "; and " + (problems.size() - named) + " more" : ""));
    }
    return bridges;
  }

  /**
   * A client plays the classes that its connection has. A namesake in another mod, or in a version
   * that the server does not accept, may differ in any way.
   */
  private static void dropUnshared(
      int[] found, List<String> recordedMods, List<String> presentMods, Set<String> shared) {
    for (int i = 0; i < found.length; i++) {
      String mod = recordedMods.get(i);
      if (found[i] >= 0
          && !(mod.equals(presentMods.get(found[i])) && (mod.isEmpty() || shared.contains(mod)))) {
        found[i] = -1;
      }
    }
  }
}
