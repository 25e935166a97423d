package dev.ghostline.sessions.testing;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.ServerKey;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionException;
import dev.ghostline.sessions.SessionPage;
import dev.ghostline.sessions.SessionProvider;
import dev.ghostline.sessions.SessionQuery;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.internal.LobbyWire;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The providers and assertions of one run of a clause. */
final class Trial implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 20;

  private final ProviderContract.Store store;
  private final List<SessionProvider> providers = new ArrayList<>();
  private final ServerIdentity key = ServerKey.generate().identity();

  /** Its own, so that runs may share a store. */
  private final long schemaHash = ThreadLocalRandom.current().nextLong();

  Trial(ProviderContract.Store store) {
    this.store = store;
  }

  SessionProvider newHost() {
    return closeLater(store.newHost());
  }

  SessionProvider newPlayer() {
    return closeLater(store.newPlayer());
  }

  private SessionProvider closeLater(SessionProvider provider) {
    providers.add(provider);
    return provider;
  }

  Session session(SessionSettings settings) {
    return session(settings, schemaHash);
  }

  Session sessionOfAnotherBuild(SessionSettings settings) {
    return session(settings, schemaHash + 1);
  }

  private Session session(SessionSettings settings, long hash) {
    return new Session(
        UUID.randomUUID().toString(),
        settings,
        hash,
        key,
        new InetSocketAddress(InetAddress.getLoopbackAddress().getHostAddress(), 7777),
        0,
        false,
        null);
  }

  /** Publishes through a host of its own. */
  Session host(Session session) {
    await(newHost().publish(session, Set.of()));
    return session;
  }

  SessionPage find(SessionQuery query) {
    return await(newPlayer().find(schemaHash, query));
  }

  /** Compares all pages together. */
  void expect(SessionQuery query, Session... expected) {
    List<Session> found = new ArrayList<>();
    for (SessionQuery next = query; next != null && found.size() <= expected.length; ) {
      SessionPage page = find(next);
      require(page.sessions().size() <= query.limit(), "A page is over the limit of " + query);
      require(!next.equals(page.next()), "A page leads to itself: " + next);
      found.addAll(page.sessions());
      next = page.next();
    }
    requireSame(List.of(expected), found);
  }

  /** In any order, with any ping, and with the address resolved or not. */
  static void requireSame(List<Session> expected, List<Session> found) {
    require(
        describe(expected).equals(describe(found)), "Expected " + expected + " but found " + found);
  }

  private static List<String> describe(List<Session> sessions) {
    return sessions.stream()
        .map(session -> LobbyWire.write(session).toString())
        .sorted()
        .collect(Backports.toList());
  }

  static void expectFailure(SessionException.Kind kind, CompletionStage<?> stage) {
    try {
      Object value = join(stage);
      throw new AssertionError("Expected the failure " + kind + " but got " + value);
    } catch (CompletionException e) {
      if (!(e.getCause() instanceof SessionException failure && failure.kind() == kind)) {
        throw new AssertionError("Expected the failure " + kind + " but got " + e.getCause(), e);
      }
    }
  }

  static <T> T await(CompletionStage<T> stage) {
    try {
      return join(stage);
    } catch (CompletionException e) {
      throw new AssertionError("The provider failed with " + e.getCause(), e);
    }
  }

  private static <T> T join(CompletionStage<T> stage) {
    try {
      return stage.toCompletableFuture().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } catch (TimeoutException e) {
      throw new CompletionException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CompletionException(e);
    }
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new AssertionError(otherwise);
    }
  }

  @Override
  public void close() {
    providers.forEach(SessionProvider::close);
  }
}
