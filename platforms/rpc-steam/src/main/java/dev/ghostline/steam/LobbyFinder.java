package dev.ghostline.steam;

import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionException.Kind;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.steam.LobbyData.Listing;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Reads lobbies from outside, and remembers which holds which session. Any thread. */
final class LobbyFinder {
  private static final int MOST_REMEMBERED = 1024;
  private static final long PATIENCE_SECONDS = 30;

  private final SteamCalls steam;
  private final OwnLobbies own;
  private final OneAtATime<long[]> searches = new OneAtATime<>();
  private final Map<Long, CompletableFuture<Boolean>> refreshes = new ConcurrentHashMap<>();

  /** By the session's id and key, so that a lobby which copies an id displaces nothing. */
  private final Map<String, Listing> seen =
      Collections.synchronizedMap(
          new LinkedHashMap<>(16, 0.75f, true) {
            private static final long serialVersionUID = 1;

            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Listing> eldest) {
              return size() > MOST_REMEMBERED;
            }
          });

  LobbyFinder(SteamCalls steam, OwnLobbies own) {
    this.steam = steam;
    this.own = own;
  }

  /** Steam has no pages, so these are cut from its one answer. */
  CompletionStage<SessionPage> find(long schemaHash, SessionQuery query) {
    return search(LobbyData.filterOf(schemaHash, query))
        .thenApply(
            found ->
                SessionPage.of(
                    query,
                    found.stream()
                        .map(LobbyFinder::sessionOf)
                        .filter(session -> session.accepts(schemaHash) && query.matches(session))
                        .filter(session -> session.id().compareTo(query.cursor()) > 0)
                        .sorted(Comparator.comparing(Session::id))
                        .toList()));
  }

  /** A lobby's data as it is now. */
  CompletionStage<Listing> refresh(long lobby) {
    CompletableFuture<Boolean> fresh = new CompletableFuture<>();
    CompletableFuture<Boolean> exists = refreshes.computeIfAbsent(lobby, id -> fresh);
    if (exists == fresh) {
      var unused =
          fresh
              .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
              .whenComplete((value, error) -> refreshes.remove(lobby, fresh));
      if (own.contains(lobby)) {
        fresh.complete(true);
      } else if (!steam.requestLobbyData(lobby)) {
        fresh.completeExceptionally(new SessionException(Kind.UNAVAILABLE, "Steam is offline"));
      }
    }
    return exists.thenApply(
        isThere -> {
          Listing listing = isThere ? LobbyData.read(steam, lobby) : null;
          if (listing == null) {
            throw hostIsGone();
          }
          return remember(listing);
        });
  }

  /**
   * Where a session was last seen, which may be long ago. A public one can also be searched for.
   */
  CompletionStage<Listing> locate(Session session) {
    Listing known = seen.get(keyOf(session));
    if (known != null) {
      return CompletableFuture.completedFuture(known);
    }
    long lobby = session.code() == null ? 0 : lobbyOf(session.code());
    return lobby != 0
        ? refresh(lobby)
        : search(LobbyData.filterOf(session.id()))
            .thenApply(
                found ->
                    found.stream()
                        .filter(each -> keyOf(each.session()).equals(keyOf(session)))
                        .findFirst()
                        .orElseThrow(LobbyFinder::hostIsGone));
  }

  /** The lobby that a code names, or 0 if the text is none. */
  static long lobbyOf(String code) {
    try {
      return Long.parseUnsignedLong(code.replaceAll("[\\s\\p{Z}\\p{Pd}\\p{Cf}]", ""));
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  static Session sessionOf(Listing listing) {
    return listing.session().withCode(Long.toUnsignedString(listing.lobby()));
  }

  void onLobbyList(long[] lobbies) {
    searches.answer(lobbies);
  }

  void onLobbyData(long lobby, boolean exists) {
    CompletableFuture<Boolean> waiting = refreshes.remove(lobby);
    if (waiting != null) {
      waiting.complete(exists);
    }
  }

  void close(SessionException failure) {
    searches.close(failure);
    refreshes.values().forEach(waiting -> waiting.completeExceptionally(failure));
  }

  private CompletionStage<List<Listing>> search(Map<String, String> filter) {
    CompletableFuture<long[]> answer = new CompletableFuture<>();
    CompletionStage<List<Listing>> found =
        answer.thenApply(
            lobbies ->
                LongStream.of(lobbies)
                    .mapToObj(lobby -> LobbyData.read(steam, lobby))
                    .filter(Objects::nonNull)
                    .map(this::remember)
                    .toList());
    searches.submit(() -> steam.requestLobbyList(filter), answer);
    return found;
  }

  private Listing remember(Listing listing) {
    seen.put(keyOf(listing.session()), listing);
    return listing;
  }

  private static String keyOf(Session session) {
    return session.id() + " " + session.key();
  }

  private static SessionException hostIsGone() {
    return new SessionException(
        Kind.NOT_FOUND, "The host has gone: Steam has no such game. Ask for a new invitation.");
  }
}
