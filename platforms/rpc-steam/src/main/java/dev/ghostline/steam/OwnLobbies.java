package dev.ghostline.steam;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * A lobby for each session that is hosted here. Guests never enter one. So it ends when its host
 * leaves or dies, where Steam would pass it to another member, and it is never full, which would
 * hide it from searches. Any thread.
 */
final class OwnLobbies {
  /** Steam's most. The server keeps the slots. */
  private static final int MOST_MEMBERS = 250;

  private record Created(long lobby, String result) {}

  private static final class Lobby {
    final CompletableFuture<Created> created = new CompletableFuture<>();
    Map<String, String> wanted = Map.of();
    Map<String, String> written = Map.of();
    long id;
  }

  private final Map<String, Lobby> bySession = new LinkedHashMap<>();
  private final OneAtATime<Created> creations = new OneAtATime<>();
  private final SteamCalls steam;
  private final boolean isPublic;

  OwnLobbies(SteamCalls steam, boolean isPublic) {
    this.steam = steam;
    this.isPublic = isPublic;
  }

  CompletionStage<Void> publish(Session session) {
    Map<String, String> data = LobbyData.of(session, steam.ownId());
    Lobby fresh = new Lobby();
    Lobby lobby;
    synchronized (this) {
      lobby = bySession.computeIfAbsent(session.id(), id -> fresh);
      lobby.wanted = data;
    }
    CompletionStage<Void> written =
        lobby.created.thenAccept(created -> write(session.id(), lobby, created));
    if (lobby == fresh) {
      creations.submit(() -> steam.createLobby(isPublic, MOST_MEMBERS), lobby.created);
    }
    return written;
  }

  void onCreated(long lobby, String result) {
    if (!creations.answer(new Created(lobby, result)) && lobby != 0) {
      steam.leaveLobby(lobby);
    }
  }

  private synchronized void write(String sessionId, Lobby lobby, Created created) {
    if (created.lobby() == 0) {
      bySession.remove(sessionId, lobby);
      throw new SessionException(Kind.UNAVAILABLE, "Steam made no lobby: " + created.result());
    }
    boolean isNew = lobby.id == 0;
    lobby.id = created.lobby();
    if (bySession.get(sessionId) != lobby) {
      // It was withdrawn while Steam made it.
      if (isNew) {
        steam.leaveLobby(lobby.id);
      }
      return;
    }
    for (String key : lobby.written.keySet()) {
      if (!lobby.wanted.containsKey(key)) {
        steam.deleteLobbyData(lobby.id, key);
      }
    }
    Map<String, String> before = lobby.written;
    lobby.written = new LinkedHashMap<>(before);
    lobby.written.keySet().retainAll(lobby.wanted.keySet());
    lobby.wanted.forEach(
        (key, value) -> {
          if (!value.equals(before.get(key)) && !steam.setLobbyData(lobby.id, key, value)) {
            throw new SessionException(Kind.UNAVAILABLE, "Steam refused the lobby's data");
          }
          lobby.written.put(key, value);
        });
  }

  synchronized void withdraw(String sessionId) {
    Lobby lobby = bySession.remove(sessionId);
    if (lobby != null && lobby.id != 0) {
      steam.leaveLobby(lobby.id);
    }
  }

  /** 0 if it has none, or none yet. */
  synchronized long lobbyOf(String sessionId) {
    Lobby lobby = bySession.get(sessionId);
    return lobby == null ? 0 : lobby.id;
  }

  synchronized boolean contains(long id) {
    return bySession.values().stream().anyMatch(lobby -> lobby.id == id);
  }

  void close(SessionException failure) {
    creations.close(failure);
    synchronized (this) {
      bySession.keySet().stream().toList().forEach(this::withdraw);
    }
  }
}
