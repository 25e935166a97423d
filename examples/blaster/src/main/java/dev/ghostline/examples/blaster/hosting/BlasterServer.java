package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.examples.blaster.rules.Rules;
import dev.ghostline.net.Limits;
import dev.ghostline.sessions.SessionSettings;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** What every Blaster server has in common. */
public final class BlasterServer {
  /** What its sessions are listed as. */
  public static final String MATCH_TYPE = "blaster";

  /** The attribute that names a session. */
  public static final String NAME = "name";

  /** What {@link #isName} asks for, in words. */
  public static final String NAME_RULE =
      "A name has 1 to 16 letters, digits, spaces, dots, dashes or underscores, and starts with a"
          + " letter or digit";

  private static final Pattern NAMES = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} ._-]{0,15}");

  private BlasterServer() {}

  /** A builder whose server takes a player's login as their name. */
  public static NetServer.Builder builder() {
    return configure(NetServer.builder(Rules.SCHEMA));
  }

  /**
   * The same settings on a builder that something else has made, as a {@code SimulatedGame} does.
   */
  public static NetServer.Builder configure(NetServer.Builder builder) {
    return builder
        .limits(Limits.builder().players(Rules.MOST_PLAYERS).build())
        .preLogin(
            login ->
                CompletableFuture.completedFuture(
                    isName(login.text())
                        ? Admission.admit(login.text())
                        : Admission.refuse(NAME_RULE)));
  }

  /** Whether a player or a game may be called that. */
  public static boolean isName(String text) {
    return NAMES.matcher(text).matches();
  }

  /** How a game is listed. Players may join it at any time. */
  public static SessionSettings listing(String name) {
    return SessionSettings.of(MATCH_TYPE, Rules.MOST_PLAYERS).withAttribute(NAME, name);
  }
}
