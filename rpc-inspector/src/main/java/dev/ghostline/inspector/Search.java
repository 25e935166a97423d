package dev.ghostline.inspector;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Networked;
import dev.ghostline.PlayerController;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds actors by their class, id or name, or by that of a component or player. Game thread. */
final class Search {
  private static final Pattern NAME_AND_ID = Pattern.compile("(?:(.*)#)?(\\d+)");

  /** From the best to the worst. */
  enum Fit {
    WHOLE,
    PART,
    PART_OF_A_COMPONENT
  }

  /** {@code via} names the component or player that matched; null if the actor did. */
  record Hit(Actor actor, Fit fit, @Nullable String via) {}

  private final String wanted;
  private final Function<PlayerController, String> playerName;

  /** What stands before the id, if the text ends in one. */
  private final String className;

  /** The id that the text ends in, or empty. */
  final String id;

  private final Pattern part;

  Search(String text, Function<PlayerController, String> playerName) {
    this.playerName = playerName;
    wanted = lowerCase(text.strip());
    Matcher parsed = NAME_AND_ID.matcher(wanted);
    id = parsed.matches() ? parsed.group(2) : "";
    className = id.isEmpty() ? "" : Objects.requireNonNullElse(parsed.group(1), "");
    // Gun#4 is no part of Gun#40.
    boolean endsInId = !id.isEmpty() && wanted.contains("#");
    part = Pattern.compile(Pattern.quote(wanted) + (endsInId ? "(?!\\d)" : ""));
  }

  /** The best first, and otherwise in the given order. */
  List<Hit> in(List<Actor> actors, int most) {
    Stream<Hit> hits =
        wanted.isEmpty()
            ? actors.stream().map(actor -> new Hit(actor, Fit.PART, null))
            : actors.stream()
                .flatMap(actor -> Stream.ofNullable(match(actor)))
                .sorted(Comparator.comparing(Hit::fit));
    return hits.limit(most).toList();
  }

  /** Whether the text is that id, alone or after all or the end of that class's name. */
  boolean names(Class<?> type, long netId) {
    return !id.isEmpty()
        && id.equals(Names.ofId(netId))
        && lowerCase(Names.ofClass(type)).endsWith(className);
  }

  private @Nullable Hit match(Actor actor) {
    Fit own = fit(actor);
    Hit best = own == null ? null : new Hit(actor, own, null);
    if (actor instanceof PlayerController player) {
      String name = playerName.apply(player);
      boolean whole = lowerCase(name).equals(wanted + " (#" + player.netId() + ")");
      best = better(best, actor, whole ? Fit.WHOLE : fit(name), name);
    }
    for (ActorComponent component : actor.components(ActorComponent.class)) {
      Fit fit = fit(component);
      if (fit != null) {
        best =
            better(
                best, actor, fit == Fit.PART ? Fit.PART_OF_A_COMPONENT : fit, Names.of(component));
      }
    }
    return best;
  }

  private static @Nullable Hit better(
      @Nullable Hit best, Actor actor, @Nullable Fit fit, String via) {
    return fit != null && (best == null || fit.compareTo(best.fit) < 0)
        ? new Hit(actor, fit, via)
        : best;
  }

  private @Nullable Fit fit(Networked object) {
    if (names(object.getClass(), object.netId())
        || Names.ofClass(object.getClass()).equalsIgnoreCase(wanted)) {
      return Fit.WHOLE;
    }
    Fit ofName = fit(Names.of(object));
    return ofName != null ? ofName : fit(Names.full(object));
  }

  private @Nullable Fit fit(String name) {
    String lower = lowerCase(name);
    if (lower.equals(wanted)) {
      return Fit.WHOLE;
    }
    return lower.contains(wanted) && part.matcher(lower).find() ? Fit.PART : null;
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
