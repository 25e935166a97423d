package dev.ghostline.internal.server;

import dev.ghostline.internal.world.Player;
import dev.ghostline.net.ClientBuild;
import dev.ghostline.net.DisconnectReason;
import java.net.SocketAddress;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** What a server asks and tells the game about its players. */
public interface ServerEvents {
  /**
   * The answer to a login.
   *
   * @param refusal why not, or null to admit
   * @param identity who it is, so that the same person's next login resumes their player
   */
  record Verdict(@Nullable String refusal, @Nullable Object value, @Nullable String identity) {}

  CompletionStage<Verdict> preLogin(
      byte[] payload, SocketAddress address, boolean local, ClientBuild build);

  /** The last word on a new player, whom the login has admitted and for whom there is room. */
  Verdict onAdmit(Verdict verdict);

  void onJoin(Player player);

  void onAway(Player player, DisconnectReason reason);

  void onBack(Player player);

  void onLeave(Player player, DisconnectReason reason);
}
