package dev.ghostline.simulation.mix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.ActorComponent;
import dev.ghostline.PlayerController;
import dev.ghostline.Role;
import dev.ghostline.simulation.mix.Things.Thing;
import dev.ghostline.simulation.mix.Things.Valued;
import dev.ghostline.simulation.mix.Things.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Every state that one of the server's actors has had, to compare the clients' copies with. */
final class Chronicle {
  private record State(
      @Nullable PlayerController owner, long friendId, int audience, List<Values> parts) {}

  final Thing thing;
  final long id;
  final boolean placed;

  /** Whether it stays relevant to everyone. */
  final boolean steady;

  boolean hadRule;
  boolean hasRule;
  boolean inClosedGroup;

  /** Whether it has been looked at in every tick, so that its times are exact. */
  boolean alwaysFullRate = true;

  /** The time of the first tick that ended with each step. */
  private final TreeMap<Integer, Double> timesBySteps = new TreeMap<>();

  private final Map<Integer, Set<State>> byStep = new HashMap<>();

  Chronicle(Thing thing, boolean placed, boolean steady) {
    this.thing = thing;
    this.placed = placed;
    this.steady = steady;
    id = thing.netId();
  }

  boolean isLive() {
    return !thing.isDestroyed() && thing.netId() != 0;
  }

  void record() {
    byStep.computeIfAbsent(thing.step, unused -> new LinkedHashSet<>()).add(present());
  }

  void endTick(double time) {
    timesBySteps.putIfAbsent(thing.step, time);
  }

  private State present() {
    long friendId = thing.friend == null ? 0 : thing.friend.netId();
    int audience = inClosedGroup ? 0 : hasRule ? thing.team : -1;
    return new State(thing.owningPlayer(), friendId, audience, valuesOf(thing));
  }

  private static List<Values> valuesOf(Thing thing) {
    List<Values> all = new ArrayList<>(List.of(thing.values()));
    thing.components(ActorComponent.class).forEach(part -> all.add(((Valued) part).values()));
    return all;
  }

  /** The copy must be all of one state, with just what its player could see of that. */
  void check(Thing copy, PlayerController player) {
    // Scenery keeps only its public values, and a last state only what was visible before, too.
    boolean mayLack = placed || !isLive();
    checkAgainst(byStep.getOrDefault(copy.step, Set.of()), copy, player, mayLack);
    Map.Entry<Integer, Double> next = timesBySteps.higherEntry(copy.step);
    if (next != null && alwaysFullRate && steady && isLive()) {
      assertThat(copy.world().unchangedUntil(copy))
          .as("until when %s stayed at step %d", thing, copy.step)
          .isLessThan(next.getValue());
    }
  }

  void checkIsPresent(Thing copy, PlayerController player) {
    assertThat(copy.step).as("the step of %s", thing).isEqualTo(thing.step);
    checkAgainst(Set.of(present()), copy, player, false);
    boolean drives = thing.owningPlayer() == player && copy.role() == Role.AUTONOMOUS_PROXY;
    assertThat(copy.crew)
        .containsExactlyElementsOf(
            thing.crew.stream()
                .filter(each -> drives && !each.isDestroyed())
                .map(each -> (Thing) copy.world().findActor(each.netId()))
                .filter(Objects::nonNull)
                .toList());
    long friendId = present().friendId();
    assertThat(copy.friend).isSameAs(friendId == 0 ? null : copy.world().findActor(friendId));
  }

  private void checkAgainst(
      Set<State> states, Thing copy, PlayerController player, boolean mayLack) {
    List<Values> shown = valuesOf(copy);
    boolean mayHave =
        states.stream()
            .anyMatch(state -> state.owner() == player || Things.isIn(state.audience(), player));
    if (!mayHave || states.stream().noneMatch(state -> explains(state, shown, player, mayLack))) {
      throw new AssertionError(
          "%s sees %s at step %d as%n%s, but it was%n%s"
              .formatted(player, thing, copy.step, shown, states));
    }
  }

  private static boolean explains(
      State state, List<Values> shown, PlayerController player, boolean mayLack) {
    boolean all = state.parts().size() == shown.size();
    for (int i = 0; all && i < shown.size(); i++) {
      Values part = state.parts().get(i);
      Values allowed = part.seenBy(state.owner() == player, Things.isIn(part.team(), player));
      Values got = shown.get(i);
      all = allowed.equals(got) || (mayLack && isWithin(got, allowed));
    }
    return all;
  }

  private static boolean isWithin(Values got, Values allowed) {
    return got.equals(
        new Values(
            allowed.id(),
            allowed.open(),
            got.owners() == 0 ? 0 : allowed.owners(),
            got.others() == 0 ? 0 : allowed.others(),
            got.teams() == 0 ? 0 : allowed.teams(),
            allowed.team()));
  }
}
