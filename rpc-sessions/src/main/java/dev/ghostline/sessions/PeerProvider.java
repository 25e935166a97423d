package dev.ghostline.sessions;

import dev.ghostline.NetServer;
import dev.ghostline.net.Transport;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A provider for games that players host, which also brings the two ends together. Its sessions
 * have codes, and their {@linkplain Session#address address} is a placeholder. The thread rules are
 * those of {@link SessionProvider}, except where a method says otherwise.
 */
public interface PeerProvider extends SessionProvider {
  /**
   * A way to a host.
   *
   * @param transport not yet started; whoever gets it closes it
   * @param host what a client connects to on it
   */
  record Line(Transport transport, SocketAddress host) {}

  /**
   * Makes a server reachable, just before its session is first published. Its players stay when the
   * session is withdrawn. On the server's game thread.
   *
   * @param publicAddress where the game says that players can reach the server, if it does
   */
  void attach(NetServer server, String sessionId, @Nullable InetSocketAddress publicAddress);

  /** The code of a session that it has published, or null before that has succeeded. */
  @Nullable String codeOf(String sessionId);

  /** The session with this code, as a player typed it. It may be full or locked. */
  CompletionStage<Session> findByCode(String code);

  /**
   * Finds a way to a session's host. On the game thread.
   *
   * @param socket opens the game's own transport, if the provider needs one
   */
  CompletionStage<Line> dial(Session session, Supplier<? extends Transport> socket);
}
