package dev.ghostline.gameplay.match;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.toList;

import dev.ghostline.Actor;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every player of a match knows of it. Its {@link GameMode} spawns it and runs it; subclass it
 * to add such things as team scores. Game thread.
 */
@NetClass
public class GameState extends Actor {
  private static final double PRIORITY = 100;

  @Replicated Phase phase = Phase.WAITING;
  @Replicated double endsAt = Double.POSITIVE_INFINITY;

  /** Counts the phases, since one may follow another of its kind. */
  @Replicated(onRep = "onRep_serial")
  int serial;

  /** The server time at which the {@link MatchClock} stopped; infinite while it runs. */
  @Replicated double matchClockStoppedAt = Double.POSITIVE_INFINITY;

  final MatchClock matchClock;
  private List<PlayerState> players = List.of();

  /** For the mode and subclasses. */
  @SuppressWarnings("this-escape") // These only store settings and the reference.
  protected GameState() {
    matchClock = new MatchClock(this);
    setRelevancy(Relevancy.ALWAYS);
    setPriority(PRIORITY);
    setSurvivesTravel(true);
  }

  /** The present phase. A client learns of the next one half a round trip after it began. */
  public final Phase phase() {
    return phase;
  }

  /** Seconds until the phase ends, by its {@link MatchClock}: never negative, perhaps infinite. */
  public final double timeLeft() {
    return Math.max(0, endsAt - matchClock.now());
  }

  /** Its players, in the order of their joining. The list never changes, and is not copied. */
  public final List<PlayerState> players() {
    for (int i = players.size() - 1; i >= 0; i--) {
      if (players.get(i).isDestroyed()) {
        setListed(players.get(i), false);
      }
    }
    return players;
  }

  /** Its players as the game's own class, best score first. The list is a copy. */
  public final <P extends PlayerState> List<P> ranking(Class<P> type) {
    return players().stream()
        .sorted(Comparator.comparingInt(PlayerState::score).reversed())
        .map(type::cast)
        .collect(collectingAndThen(toList(), Collections::unmodifiableList));
  }

  /** The player whose client this is. Null on the server. */
  public final @Nullable PlayerState localPlayer() {
    return find(null);
  }

  /** The player who possesses an actor, or null. */
  public final @Nullable PlayerState playerOf(Actor pawn) {
    return find(requireNonNull(pawn));
  }

  /** By their pawn, or with none, the local one. */
  private @Nullable PlayerState find(@Nullable Actor pawn) {
    List<PlayerState> present = players();
    for (int i = 0; i < present.size(); i++) {
      PlayerState player = present.get(i);
      if (pawn == null ? player.isLocallyOwned() : player.pawn() == pawn) {
        return player;
      }
    }
    return null;
  }

  /**
   * Runs on a client when a phase has begun. For one who joins after the first change of phase, it
   * also runs just before {@code beginPlay}.
   */
  protected void onPhaseChanged() {}

  final void onRep_serial() {
    onPhaseChanged();
  }

  final void enter(Phase next, double seconds) {
    phase = next;
    serial++;
    endIn(seconds);
  }

  final void endIn(double seconds) {
    endsAt = matchClock.now() + seconds;
  }

  final void setListed(PlayerState player, boolean listed) {
    List<PlayerState> changed = new ArrayList<>(players);
    changed.remove(player);
    if (listed) {
      changed.add(player);
      changed.sort(Comparator.comparingInt(PlayerState::number));
    }
    players = List.copyOf(changed);
  }
}
