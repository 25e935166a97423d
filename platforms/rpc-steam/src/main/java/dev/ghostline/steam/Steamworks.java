package dev.ghostline.steam;

import com.codedisaster.steamworks.SteamAPI;
import com.codedisaster.steamworks.SteamException;
import com.codedisaster.steamworks.SteamFriends;
import com.codedisaster.steamworks.SteamFriendsCallback;
import com.codedisaster.steamworks.SteamID;
import com.codedisaster.steamworks.SteamMatchmaking;
import com.codedisaster.steamworks.SteamMatchmaking.LobbyComparison;
import com.codedisaster.steamworks.SteamMatchmaking.LobbyDistanceFilter;
import com.codedisaster.steamworks.SteamMatchmaking.LobbyType;
import com.codedisaster.steamworks.SteamMatchmakingCallback;
import com.codedisaster.steamworks.SteamNativeHandle;
import com.codedisaster.steamworks.SteamNetworking;
import com.codedisaster.steamworks.SteamNetworkingCallback;
import com.codedisaster.steamworks.SteamResult;
import com.codedisaster.steamworks.SteamUser;
import com.codedisaster.steamworks.SteamUserCallback;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The only class that touches Steam. No test can run it, so it decides nothing. Its calls are
 * serialized, since steamworks4j shares scratch arrays; no event is told under that lock.
 */
final class Steamworks implements SteamCalls {
  private final SteamMatchmaking matchmaking;
  private final SteamNetworking networking;
  private final SteamFriends friends;
  private final long ownId;
  private final SteamID sender;
  private final int[] nextSize = new int[1];
  private final SteamNetworking.P2PSessionState state = new SteamNetworking.P2PSessionState();

  Steamworks(Events events) {
    if (!SteamAPI.isSteamRunning()) {
      throw new IllegalStateException(
          "Steam is not initialized: call SteamAPI.loadLibraries and SteamAPI.init first");
    }
    Callbacks callbacks = new Callbacks(events);
    sender = new SteamID();
    matchmaking = new SteamMatchmaking(callbacks);
    networking = new SteamNetworking(callbacks);
    friends = new SteamFriends(callbacks);
    SteamUser user = new SteamUser(new SteamUserCallback() {});
    ownId = numberOf(user.getSteamID());
    user.dispose();
  }

  private static SteamID idOf(long number) {
    return SteamID.createFromNativeHandle(number);
  }

  private static long numberOf(SteamID id) {
    return SteamNativeHandle.getNativeHandle(id);
  }

  @Override
  public long ownId() {
    return ownId;
  }

  @Override
  public synchronized void createLobby(boolean isPublic, int mostMembers) {
    matchmaking.createLobby(isPublic ? LobbyType.Public : LobbyType.FriendsOnly, mostMembers);
  }

  @Override
  public synchronized boolean setLobbyData(long lobby, String key, String value) {
    return matchmaking.setLobbyData(idOf(lobby), key, value);
  }

  @Override
  public synchronized void deleteLobbyData(long lobby, String key) {
    matchmaking.deleteLobbyData(idOf(lobby), key);
  }

  @Override
  public synchronized String lobbyData(long lobby, String key) {
    String value = matchmaking.getLobbyData(idOf(lobby), key);
    return value == null ? "" : value;
  }

  @Override
  public synchronized boolean requestLobbyData(long lobby) {
    return matchmaking.requestLobbyData(idOf(lobby));
  }

  @Override
  public synchronized void requestLobbyList(Map<String, String> data) {
    data.forEach(
        (key, value) ->
            matchmaking.addRequestLobbyListStringFilter(key, value, LobbyComparison.Equal));
    matchmaking.addRequestLobbyListDistanceFilter(LobbyDistanceFilter.Worldwide);
    matchmaking.requestLobbyList();
  }

  private synchronized long[] lobbiesFound(int count) {
    return IntStream.range(0, count)
        .mapToLong(i -> numberOf(matchmaking.getLobbyByIndex(i)))
        .toArray();
  }

  @Override
  public synchronized void leaveLobby(long lobby) {
    matchmaking.leaveLobby(idOf(lobby));
  }

  @Override
  public synchronized void openInviteDialog(long lobby) {
    friends.activateGameOverlayInviteDialog(idOf(lobby));
  }

  @Override
  public synchronized void send(long user, ByteBuffer data, int channel) {
    try {
      // Not UnreliableNoDelay, which Valve warns is nearly sure to drop a session's first packet.
      networking.sendP2PPacket(idOf(user), data, SteamNetworking.P2PSend.Unreliable, channel);
    } catch (SteamException notDirect) {
      throw new IllegalArgumentException(notDirect);
    }
  }

  @Override
  public synchronized boolean read(Packet into, int channel) {
    // A read gives 0 for an empty packet too, and those must not end a poll with others waiting.
    if (!networking.isP2PPacketAvailable(channel, nextSize)) {
      return false;
    }
    try {
      into.length = networking.readP2PPacket(sender, into.data, channel);
    } catch (SteamException notDirect) {
      throw new IllegalArgumentException(notDirect);
    }
    into.sender = numberOf(sender);
    return true;
  }

  @Override
  public synchronized void acceptSession(long user) {
    networking.acceptP2PSessionWithUser(idOf(user));
  }

  @Override
  public synchronized void closeChannel(long user, int channel) {
    networking.closeP2PChannelWithUser(idOf(user), channel);
  }

  @Override
  public synchronized boolean isRelayed(long user) {
    return networking.getP2PSessionState(idOf(user), state) && state.isUsingRelay();
  }

  @Override
  public synchronized void dispose() {
    matchmaking.dispose();
    networking.dispose();
    friends.dispose();
  }

  private final class Callbacks
      implements SteamMatchmakingCallback, SteamNetworkingCallback, SteamFriendsCallback {
    private final Events events;

    Callbacks(Events events) {
      this.events = events;
    }

    @Override
    public void onLobbyCreated(SteamResult result, SteamID lobby) {
      events.onLobbyCreated(result == SteamResult.OK ? numberOf(lobby) : 0, String.valueOf(result));
    }

    @Override
    public void onLobbyMatchList(int count) {
      events.onLobbyList(lobbiesFound(count));
    }

    @Override
    public void onLobbyDataUpdate(SteamID lobby, SteamID member, boolean success) {
      events.onLobbyData(numberOf(lobby), success);
    }

    @Override
    public void onP2PSessionRequest(SteamID user) {
      events.onSessionRequest(numberOf(user));
    }

    @Override
    public void onGameLobbyJoinRequested(SteamID lobby, SteamID friend) {
      events.onJoinRequested(numberOf(lobby));
    }
  }
}
