package dev.ghostline.gameplay.match;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.toList;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Saved;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rules of a match, which only the server has: make a subclass with {@code spawnLocal}. It
 * spawns the {@link GameState} and a {@link PlayerState} for each player, and moves from phase to
 * phase. All three survive a travel, after which the match waits for its players again. Game
 * thread.
 *
 * @param <G> the class of its game state
 * @param <P> the class of its player states
 */
@NetClass
public abstract class GameMode<G extends GameState, P extends PlayerState> extends Actor {
  private final Class<G> gameType;
  private final Class<P> playerType;
  private final Map<Phase, Double> durations =
      new EnumMap<>(
          Map.of(
              Phase.WAITING, Double.POSITIVE_INFINITY,
              Phase.WARM_UP, 10.0,
              Phase.IN_PROGRESS, 300.0,
              Phase.COOL_DOWN, 10.0));
  private final Map<PlayerController, P> states = new HashMap<>();

  /** Those for whom {@link #onPlayerReady} has run in this level. */
  private final List<P> ready = new ArrayList<>();

  private List<P> players = List.of();
  private @Nullable G game;
  private @Nullable Object group;
  private int minPlayers = 1;
  private int joins;

  /**
   * For a subclass's constructor. Both classes must be in the schema.
   *
   * @throws IllegalArgumentException if either is {@link Saved}
   */
  @SuppressWarnings("this-escape") // These only store settings.
  protected GameMode(Class<G> gameType, Class<P> playerType) {
    this.gameType = requireUnsaved(gameType);
    this.playerType = requireUnsaved(playerType);
    setSurvivesTravel(true);
    setRelevancy(Relevancy.OWNER_ONLY); // No client gets it even if it is spawned to replicate.
  }

  private static <T> Class<T> requireUnsaved(Class<T> type) {
    Saved nearest = null;
    for (Class<?> at = requireNonNull(type);
        at != null && nearest == null;
        at = at.getSuperclass()) {
      nearest = at.getAnnotation(Saved.class);
    }
    if (nearest != null && nearest.value()) {
      throw new IllegalArgumentException(
          type.getName()
              + " cannot be @Saved: its mode spawns it, so a restore would make a second. Keep what"
              + " must last in a @Saved controller or actor");
    }
    return type;
  }

  /**
   * Sets how long a phase lasts from its next start: 10 s of warm-up, 300 s of play and 10 s of
   * cool-down by default. An infinite one lasts until {@link #advance}.
   */
  public final void setDuration(Phase phase, double seconds) {
    if (phase == Phase.WAITING) {
      throw new IllegalArgumentException("WAITING has no countdown: it ends by isReadyToStart()");
    }
    durations.put(phase, checked(seconds));
  }

  private static double checked(double seconds) {
    if (!(seconds >= 0)) {
      throw new IllegalArgumentException("A phase cannot last " + seconds + " seconds");
    }
    return seconds;
  }

  /** Sets how many players must have loaded the level for the warm-up to begin; 1 by default. */
  public final void setMinPlayers(int count) {
    minPlayers = count;
  }

  /**
   * Confines the match to a group. It then takes only the players that it is given by {@link #add},
   * rather than everyone.
   *
   * @throws IllegalStateException unless called in the constructor or the {@code init} of the spawn
   */
  public final void scopeTo(Object matchGroup) {
    if (game != null) {
      throw new IllegalStateException(this + " has begun: call scopeTo in the init of its spawn");
    }
    group = requireNonNull(matchGroup);
  }

  /**
   * Its game state.
   *
   * @throws IllegalStateException before {@link #onBegin}
   */
  public final G game() {
    if (game == null) {
      throw new IllegalStateException(this + " has no game state before it has begun");
    }
    return game;
  }

  /** Its players, in the order of their joining. The list never changes, and is not copied. */
  public final List<P> players() {
    return players;
  }

  /** The state of the player who owns an actor, or null if that is nobody in this match. */
  public final @Nullable P playerOf(Actor actor) {
    return states.get(actor.owningPlayer());
  }

  /**
   * Spawns an actor that the players of this match get, and no others but its owner. The scope, if
   * there is one, replaces the group that its constructor set.
   */
  public final <T extends Actor> T spawn(Class<T> type, @Nullable Actor owner, Consumer<T> init) {
    return world()
        .spawn(
            type,
            owner,
            actor -> {
              if (group != null) {
                actor.setGroup(group);
              }
              init.accept(actor);
            });
  }

  /** Takes a player into the match, unless they are in it, and returns their state. */
  public final P add(PlayerController player) {
    P known = states.get(player);
    if (known != null) {
      return known;
    }
    if (isDestroyed()) {
      throw new IllegalStateException(this + " is over, and takes no players");
    }
    G match = game();
    P state = spawn(playerType, player, spawned -> spawned.setUp(match, ++joins));
    if (group != null) {
      player.joinGroup(group);
    }
    states.put(player, state);
    listPlayers();
    state.refresh();
    onPlayerJoined(state);
    readyIfLoaded(player);
    return state;
  }

  /**
   * Takes a player out of the match, as their leaving the server does. But what their state owned
   * is left without an owner, and does not pass to their controller.
   */
  public final void remove(PlayerController player) {
    takeOut(player, /* leavesServer= */ false);
  }

  private void onLeaving(PlayerController player) {
    takeOut(player, /* leavesServer= */ true);
  }

  private void takeOut(PlayerController player, boolean leavesServer) {
    P state = states.remove(player);
    if (state == null) {
      return;
    }
    ready.remove(state);
    listPlayers();
    try {
      onPlayerLeft(state);
    } finally {
      if (leavesServer && state.owningPlayer() == player) {
        handOn(state, player);
      }
      dismiss(player, state);
    }
  }

  /** What a leaver's state owns must end or be saved with them, and not stay with no owner. */
  private void handOn(P state, PlayerController player) {
    for (Actor thing : world().ownedBy(state)) {
      // An earlier one's onOwnerChanged may have moved or ended it.
      if (thing.owner() == state && !thing.isDestroyed()) {
        thing.setOwner(player);
      }
    }
  }

  private void dismiss(PlayerController player, P state) {
    state.destroy();
    if (group != null && !player.isDestroyed()) {
      player.leaveGroup(group);
    }
  }

  private void listPlayers() {
    players =
        states.values().stream()
            .sorted((a, b) -> a.number() - b.number())
            .collect(collectingAndThen(toList(), Collections::unmodifiableList));
  }

  private void readyIfLoaded(PlayerController player) {
    P state = states.get(player);
    if (state != null && player.hasLoadedLevel() && !ready.contains(state)) {
      ready.add(state);
      onPlayerReady(state);
    }
  }

  /** Ends the present phase now, as when someone has reached the winning score. */
  public final void advance() {
    switch (game().phase()) {
      case WAITING -> enter(Phase.WARM_UP);
      case WARM_UP -> enter(Phase.IN_PROGRESS);
      case IN_PROGRESS -> enter(Phase.COOL_DOWN);
      case COOL_DOWN -> {
        // First, so that a hook which throws or does nothing is not run again in every tick.
        game().endIn(Double.POSITIVE_INFINITY);
        onFinished();
      }
    }
  }

  /** Begins a new match: with the warm-up if it is ready to start, and else by waiting. */
  public final void restart() {
    enter(isReadyToStart() ? Phase.WARM_UP : Phase.WAITING);
  }

  /** Has the present phase end after this many seconds, as for overtime. */
  public final void setTimeLeft(double seconds) {
    game().endIn(checked(seconds));
  }

  private void enter(Phase phase) {
    game().enter(phase, requireNonNull(durations.get(phase)));
    if (phase == Phase.WARM_UP || phase == Phase.IN_PROGRESS) {
      for (P player : players) {
        player.setScore(0);
        player.onReset();
      }
    }
    onPhase(phase);
  }

  /** Runs once the game state is there, before any player is added. */
  protected void onBegin() {}

  /**
   * Asked in each tick of {@link Phase#WAITING}. By default: enough players have the level, and are
   * not away.
   */
  protected boolean isReadyToStart() {
    int present = 0;
    for (int i = 0; i < ready.size(); i++) {
      present += ready.get(i).controller().hasLoadedLevel() ? 1 : 0;
    }
    return present >= minPlayers;
  }

  /** Runs when a phase has begun, other than the first wait. */
  protected void onPhase(Phase phase) {}

  /** Runs when the cool-down is over. By default it restarts; a game may travel instead. */
  protected void onFinished() {
    restart();
  }

  /** Runs when a player has been added, who may still be loading. It is the place to name them. */
  protected void onPlayerJoined(P player) {}

  /** Runs once for each player and level, when they have it. It is the place to give a pawn. */
  protected void onPlayerReady(P player) {}

  /**
   * Runs when a player has left the match or the server, while their state and their pawn are still
   * there.
   */
  protected void onPlayerLeft(P player) {}

  /** Runs as the mode leaves the world, while its states are still there. */
  protected void onEnd(EndReason reason) {}

  @Override
  protected final void beginPlay() {
    game = spawn(gameType, null, state -> {});
    world().removeWith(this, world().onDespawn(PlayerState.class, this::onStateGone));
    world().removeWith(this, world().onPlayerLeaving(this::onLeaving));
    world().removeWith(this, world().onPlayerLoaded(this::readyIfLoaded));
    world().removeWith(this, world().onTravel(travel -> onTravelled()));
    every(1, this::measurePings);
    world().removeWith(this, world().afterTick(this::review));
    onBegin();
    if (group == null) {
      world().removeWith(this, world().onSpawn(PlayerController.class, this::add));
      world().actors(PlayerController.class).stream()
          .filter(player -> !player.isDestroyed())
          .forEach(this::add);
    }
  }

  private void onStateGone(PlayerState state) {
    PlayerController player = state.owningPlayer();
    if (player != null && states.get(player) == state) {
      remove(player);
    }
  }

  private void onTravelled() {
    ready.clear();
    if (game().phase() != Phase.WAITING) {
      enter(Phase.WAITING);
    }
  }

  private void measurePings() {
    for (int i = 0; i < players.size(); i++) {
      players.get(i).measurePing();
    }
  }

  private void review() {
    for (int i = 0; i < players.size(); i++) {
      players.get(i).refresh();
    }
    if (MatchClock.of(game()).isPaused()) {
      return;
    }
    if (game().timeLeft() == 0 || (game().phase() == Phase.WAITING && isReadyToStart())) {
      advance();
    }
  }

  @Override
  protected final void endPlay(EndReason reason) {

    try {
      onEnd(reason);
    } finally {
      if (reason != EndReason.DISCONNECTED && game != null) {
        players.forEach(state -> dismiss(state.controller(), state));
        game.destroy();
      }
      states.clear();
      ready.clear();
      players = List.of();
    }
  }
}
