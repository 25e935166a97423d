package dev.ghostline.archive.internal.save;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.keep.KeptClass;
import dev.ghostline.internal.keep.PartRecord;
import dev.ghostline.internal.keep.Shelf;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Placements;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the records of one save into records of today's classes, by the names of their members. */
public final class Fitting {
  private static final int MOST_NAMED = 20;

  /** How one saved class becomes one of today's. If it is the same, its values stay as they are. */
  private record Plan(
      KeptClass today, boolean isSame, List<MigrationRules.Conversion> conversions) {}

  private final Save save;
  private final Shelf shelf;
  private final MigrationRules rules;
  private final Map<String, Plan> plans = new HashMap<>();
  private final Map<String, String> problems = new LinkedHashMap<>();
  private final BitWriter out = new BitWriter();

  private Fitting(Save save, Shelf shelf, MigrationRules rules) {
    this.save = save;
    this.shelf = shelf;
    this.rules = rules;
  }

  /**
   * Runs no game code but the conversions, and changes nothing.
   *
   * @param controller today's class of controller, for a player's things
   * @throws IllegalArgumentException with the name of everything that today's classes cannot hold
   */
  public static List<ActorRecord> fit(
      Save save, Shelf shelf, MigrationRules rules, @Nullable KeptClass controller) {
    if (save.revision() > rules.revision()) {
      throw new IllegalArgumentException(
          "it has been converted up to revision "
              + save.revision()
              + ", and this server's migration ends at "
              + rules.revision());
    }
    Fitting fitting = new Fitting(save, shelf, rules);
    List<ActorRecord> records = new ArrayList<>();
    save.forEachRecord(record -> fitting.fit(record, controller, records));
    fitting.throwProblems();
    return records;
  }

  private void throwProblems() {
    if (!problems.isEmpty()) {
      String named =
          problems.entrySet().stream()
              .limit(MOST_NAMED)
              .map(each -> PeerText.escape(each.getKey()) + " (" + each.getValue() + ")")
              .collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          "today's classes cannot hold "
              + named
              + (problems.size() > MOST_NAMED ? ", and more" : "")
              + ". Keep an old name with @WireName, or convert or drop it with a Migration");
    }
  }

  private void note(String name, String problem) {
    if (problems.size() <= MOST_NAMED) {
      problems.putIfAbsent(name, problem);
    }
  }

  private void fit(ActorRecord record, @Nullable KeptClass controller, List<ActorRecord> into) {
    KeptClass actor =
        record.is(ActorRecord.CONTROLLER)
            ? requireNonNull(controller)
            : classOf(record.root(), true);
    if (actor == null || !isStillPlacedAs(actor, record.placedName())) {
      return;
    }
    List<PartRecord> parts = new ArrayList<>(record.parts().size());
    parts.add(fit(record.root(), actor));
    for (PartRecord part : record.parts().subList(1, record.parts().size())) {
      KeptClass component = classOf(part, false);
      if (component != null) {
        parts.add(fit(part, component));
      }
    }
    into.add(record.withParts(parts));
  }

  private boolean isStillPlacedAs(KeptClass type, @Nullable String name) {
    Part placed =
        name == null
            ? null
            : shelf.scene.find(shelf.scene.placements().idOf(name, Placements.ACTOR_PART));
    if (placed == null || placed.type() == type.type) {
      return true;
    } else if (!rules.dropped().contains(name)) {
      note(
          requireNonNull(name),
          "it was a "
              + type.description.name()
              + ", and is placed as a "
              + placed.type().javaClass().getName());
    }
    return false;
  }

  private @Nullable KeptClass classOf(PartRecord part, boolean isActor) {
    String name = part.type().name();
    KeptClass today = shelf.classNamed(name);
    boolean isOfItsKind =
        today != null
            && (isActor
                ? shelf.isPlainActor(today.type)
                : !shelf.scene.hooks().isActor(today.type));
    if (today != null && isOfItsKind && (today.isSaved || part.isRemoved())) {
      return today;
    }
    String mod = save.mods().getOrDefault(name, "");
    if (!part.isRemoved()
        && !rules.dropped().contains(name)
        && (mod.isEmpty() || !rules.dropped().contains(mod))) {
      note(
          name,
          (today == null
                  ? "it is not in the schema"
                  : isOfItsKind ? "it is no longer @Saved" : "it has another kind of base")
              + (mod.isEmpty() ? "" : "; it was in the mod " + mod));
    }
    return null;
  }

  private PartRecord fit(PartRecord part, KeptClass today) {
    Plan plan = plans.get(part.type().name());
    if (plan == null || plan.today != today) {
      plan = plan(part.type(), today);
      plans.put(part.type().name(), plan);
    }
    return new PartRecord(
        today.description,
        part.slot(),
        part.savedId(),
        plan.isSame ? part.values() : convert(part, plan));
  }

  private Plan plan(ClassDescription saved, KeptClass today) {
    List<MigrationRules.Conversion> conversions =
        rules.conversions().stream()
            .filter(
                each ->
                    each.revision() > save.revision()
                        && each.type().isAssignableFrom(today.type.javaClass()))
            .toList();
    List<PropertyDescription> was = saved.properties();
    List<PropertyDescription> is = today.description.properties();
    boolean isSame =
        conversions.isEmpty()
            && was.size() == is.size()
            && IntStream.range(0, is.size()).allMatch(i -> was.get(i).isSameAs(is.get(i)));
    return new Plan(today, isSame, conversions);
  }

  private byte[] convert(PartRecord part, Plan plan) {
    ClassDescription today = plan.today.description;
    Map<String, @Nullable Object> members = ValueDecoder.building().membersOf(part);
    for (MigrationRules.Conversion conversion :
        part.isRemoved() ? List.<MigrationRules.Conversion>of() : plan.conversions) {
      try {
        conversion.change().accept(members);
      } catch (RuntimeException e) {
        throw new IllegalArgumentException(
            "the conversion of "
                + today.name()
                + " to revision "
                + conversion.revision()
                + " threw "
                + e,
            e);
      }
    }
    Predicate<String> mayDrop = path -> mayDrop(part.type(), path);
    byte[] leftOut = new byte[PartRecord.headBytes(today)];
    out.clear().writeBytes(leftOut, 0, leftOut.length);
    for (int i = 0; i < today.properties().size(); i++) {
      PropertyDescription property = today.properties().get(i);
      if (!members.containsKey(property.name())
          || !encode(part.type(), property, members.remove(property.name()), mayDrop)) {
        leftOut[i >>> 3] |= (byte) (1 << (i & 7));
      }
    }
    members.keySet().stream()
        .filter(mayDrop.negate())
        .forEach(name -> note(part.type().name() + "." + name, "there is no such saved member"));
    byte[] values = out.toByteArray();
    System.arraycopy(leftOut, 0, values, 0, leftOut.length);
    return values;
  }

  private boolean encode(
      ClassDescription saved,
      PropertyDescription property,
      @Nullable Object value,
      Predicate<String> mayDrop) {
    int start = out.bitLength();
    try {
      new ValueEncoder(out, mayDrop).member(property, value);
      return true;
    } catch (Misfit e) {
      out.truncate(start);
      if (!mayDrop.test(property.name()) && !mayDrop.test(e.path)) {
        note(saved.name() + "." + e.path, String.valueOf(e.getMessage()));
      }
      return false;
    }
  }

  /** A member may be named by any class that it was in, so that one line serves all subclasses. */
  private boolean mayDrop(ClassDescription saved, String path) {
    return Stream.concat(Stream.of(saved.name()), saved.bases().stream())
        .anyMatch(name -> rules.dropped().contains(name + "." + path));
  }
}
