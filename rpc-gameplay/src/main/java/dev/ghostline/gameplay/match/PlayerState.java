package dev.ghostline.gameplay.match;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import org.jspecify.annotations.Nullable;

/**
 * What every player of a match knows of one of them. The {@link GameMode} spawns it, and the player
 * owns it; subclass it to add such things as a team. Only the server may change it. Game thread.
 */
@NetClass
public abstract class PlayerState extends Actor {
  private static final int LONGEST_NAME = 64;

  @Replicated(onRep = "list")
  @Nullable GameState game;

  @Replicated int number;
  @Replicated String name = "";
  @Replicated int score;
  @Replicated int ping;
  @Replicated @Nullable Actor pawn;

  /** Which of the player's connections has been sent the match, counted in rejoins. */
  private int greeted = -1;

  /** For the mode and subclasses. */
  @SuppressWarnings("this-escape") // These only store settings.
  protected PlayerState() {
    setRelevancy(Relevancy.ALWAYS);
    setSurvivesTravel(true);
  }

  /** The match. Another player's client may lack it for a moment, and reads null until then. */
  public final @Nullable GameState game() {
    return game;
  }

  /** From 1, in the order of joining this match. It is never given to another player. */
  public final int number() {
    return number;
  }

  /** "Player" and the number, until it is set. It may be a user's text, so show it as text. */
  public final String name() {
    return name;
  }

  /**
   * Sets the name.
   *
   * @throws IllegalArgumentException if it is longer than 64 characters, or has a control character
   */
  public final void setName(String newName) {
    requireAuthority();
    int length = newName.codePointCount(0, newName.length());
    if (length > LONGEST_NAME) {
      throw new IllegalArgumentException(
          "A name may have " + LONGEST_NAME + " characters, but this one has " + length);
    }
    if (newName.chars().anyMatch(PlayerState::isControl)) {
      throw new IllegalArgumentException(
          "A name may have no line break or other control character");
    }
    name = newName;
  }

  private static boolean isControl(int character) {
    int type = Character.getType(character);
    return type == Character.CONTROL
        || type == Character.LINE_SEPARATOR
        || type == Character.PARAGRAPH_SEPARATOR;
  }

  /** The score. */
  public final int score() {
    return score;
  }

  /** Sets the score. */
  public final void setScore(int newScore) {
    requireAuthority();
    score = newScore;
  }

  /** Changes the score. */
  public final void addScore(int points) {
    setScore(score + points);
  }

  /** The round trip in milliseconds, as the server last measured it. It does so once a second. */
  public final int ping() {
    return ping;
  }

  /** The actor that this player possesses. Null if there is none, or this client lacks it. */
  public final @Nullable Actor pawn() {
    PlayerController player = hasAuthority() ? owningPlayer() : null;
    return player == null ? pawn : player.pawn();
  }

  /**
   * The player's controller.
   *
   * @throws IllegalStateException on another player's client
   */
  public final PlayerController controller() {
    PlayerController player = owningPlayer();
    if (player == null) {
      throw new IllegalStateException("This side does not have the controller of " + this);
    }
    return player;
  }

  /**
   * Runs on the server as the warm-up begins and as the match does, after the score has gone back
   * to zero. A subclass clears its own counts here.
   */
  protected void onReset() {}

  /** The library's own call, which pulls the match and this player ahead of all other spawns. */
  @Client(reliable = true)
  protected abstract void clientGreet(GameState match);

  final void clientGreet_Implementation(GameState match) {}

  final void setUp(GameState match, int joinNumber) {
    game = match;
    number = joinNumber;
    name = "Player " + joinNumber;
    measurePing();
    list();
  }

  final void list() {
    if (game != null && !isDestroyed()) {
      game.setListed(this, true);
    }
  }

  final void measurePing() {
    if (controller().isConnected()) {
      ping = (int) Math.round(controller().roundTrip() * 1000);
    }
  }

  /** Follows the controller, on the server. */
  final void refresh() {
    PlayerController player = controller();
    pawn = player.pawn();
    if (player.isConnected() && greeted != player.rejoins()) {
      greeted = player.rejoins();
      clientGreet(requireNonNull(game));
    }
  }

  private void requireAuthority() {
    if (!hasAuthority()) {
      throw new IllegalStateException("Only the server may change " + this);
    }
  }
}
