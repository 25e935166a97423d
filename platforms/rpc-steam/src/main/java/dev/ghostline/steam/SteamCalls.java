package dev.ghostline.steam;

import java.nio.ByteBuffer;
import java.util.Map;

/**
 * The calls of Steam's that this module makes, nearly one for one, with ids as plain numbers. All
 * logic lies above it, and is tested on a fake. Any thread.
 */
interface SteamCalls {
  /** The largest unreliable packet. */
  int MOST_PACKET_BYTES = 1200;

  /** What Steam tells, on the thread that runs its callbacks. */
  interface Events {
    /** The lobby is 0 if it failed. Only the last {@link #createLobby} is answered. */
    void onLobbyCreated(long lobby, String result);

    /** Only the last {@link #requestLobbyList} is answered. */
    void onLobbyList(long[] lobbies);

    /** It comes for changes to one's own lobbies too, and not only when asked for. */
    void onLobbyData(long lobby, boolean exists);

    /** Someone new sends packets. It is repeated for as long as they do. */
    void onSessionRequest(long user);

    /** The player has accepted an invitation, or chosen to join a friend. */
    void onJoinRequested(long lobby);
  }

  /** Where a packet that is read goes. */
  final class Packet {
    /** A byte more than any may have, since Steam cuts a longer one to fit. */
    final ByteBuffer data = ByteBuffer.allocateDirect(MOST_PACKET_BYTES + 1);

    int length;
    long sender;
  }

  long ownId();

  /** A lobby for friends only, if it is not public. */
  void createLobby(boolean isPublic, int mostMembers);

  boolean setLobbyData(long lobby, String key, String value);

  void deleteLobbyData(long lobby, String key);

  /** Empty if there is none. It reads what Steam last sent. */
  String lobbyData(long lobby, String key);

  /** False if the player is offline. It is not for a lobby that one is in. */
  boolean requestLobbyData(long lobby);

  /** Up to 50 public lobbies with this data, worldwide and the nearest first. */
  void requestLobbyList(Map<String, String> data);

  void leaveLobby(long lobby);

  void openInviteDialog(long lobby);

  /**
   * Sends all that remains of a direct buffer, unreliably. That also accepts the user's session.
   */
  void send(long user, ByteBuffer data, int channel);

  /** False if none waits. */
  boolean read(Packet into, int channel);

  void acceptSession(long user);

  /** The session ends with its last channel. */
  void closeChannel(long user, int channel);

  boolean isRelayed(long user);

  void dispose();
}
