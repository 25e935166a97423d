package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Networked;
import dev.ghostline.annotation.WireName;
import dev.ghostline.archive.internal.save.MigrationRules;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of saved data that today's classes do not hold as it is. It applies to worlds, to
 * players' things, and to those that arrive from another server. Immutable.
 *
 * <p>A plain rename needs none: {@link WireName} keeps the old name in saves too.
 */
public final class Migration {
  /** Converts nothing and drops nothing. */
  public static final Migration NONE = new Migration(MigrationRules.NONE);

  final MigrationRules rules;

  private Migration(MigrationRules rules) {
    this.rules = rules;
  }

  /**
   * Adds a conversion. A save notes the highest revision that its server had, and only the
   * conversions of higher ones run on it, lowest first. A save of a higher revision than any here
   * is refused.
   *
   * @param revision from 1; give each release that converts something the next
   * @param type today's class of actor or component. Its subclasses count.
   * @param change edits the saved members of one of them, by name. A value is null, a {@code
   *     Boolean}, a {@code Number}, a {@code UUID} or a {@code byte[]}; a {@code String}, also for
   *     an enum; a {@code List}, also for a set, an array or a marshaled value; a {@code Map}, also
   *     for a record; or a reference, which can only be moved. A placed actor has only what had
   *     changed.
   */
  public Migration convert(
      int revision,
      Class<? extends Networked> type,
      Consumer<Map<String, @Nullable Object>> change) {
    if (revision < 1) {
      throw new IllegalArgumentException("Revisions count from 1, but this is " + revision);
    }
    return new Migration(
        rules.with(
            new MigrationRules.Conversion(revision, requireNonNull(type), requireNonNull(change))));
  }

  /**
   * Agrees to lose data where today's classes cannot hold it. What they can hold is kept.
   *
   * @param name as a refusal gives it: a mod, a class such as {@code game.Pet}, a member such as
   *     {@code game.Hero.mana}, a component of a record in one, or the name of a placed actor
   */
  public Migration drop(String name) {
    return new Migration(rules.dropping(requireNonNull(name)));
  }
}
