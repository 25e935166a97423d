package dev.ghostline.examples.raft.hosting;

import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.examples.raft.rules.Voyage;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Transport;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** What every server of Raft has in common. */
public final class RaftServer {
  /** What {@link #isName} asks for, in words. */
  public static final String NAME_RULE =
      "A name has 1 to 16 letters, digits, spaces, dots, dashes or underscores, and starts with a"
          + " letter or digit";

  private static final Pattern NAMES =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N} ._-]{0,15}");

  private static final Limits LIMITS = Limits.builder().players(Voyage.MOST_PLAYERS).build();

  private RaftServer() {}

  /**
   * Has a server take up to a crew of players, each with their login as their name. One who is cut
   * off keeps their sailor for a minute.
   */
  public static NetServer.Builder configure(NetServer.Builder builder) {
    return builder
        .limits(LIMITS)
        .rejoinGrace(Duration.ofMinutes(1))
        .preLogin(login -> CompletableFuture.completedFuture(admit(login.text())));
  }

  /**
   * The same, but each name is an identity, by which a sailor is saved. That takes the place of the
   * grace, under which anyone could take over a sailor by their name.
   */
  public static NetServer.Builder configureLasting(NetServer.Builder builder) {
    return builder
        .limits(LIMITS)
        .preLogin(
            login ->
                CompletableFuture.completedFuture(admit(login.text()).withIdentity(login.text())));
  }

  private static Admission admit(String name) {
    return isName(name) ? Admission.admit(name) : Admission.refuse(NAME_RULE);
  }

  /** Starts a voyage. The seed buries the items. */
  public static NetServer start(Transport transport, long seed) {
    NetServer server = configure(NetServer.builder(Voyage.SCHEMA)).listen(transport);
    Voyage.start(server, seed);
    return server;
  }

  public static boolean isName(String text) {
    return NAMES.matcher(text).matches();
  }
}
