package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.SERVER;
import static dev.ghostline.bench.growth.Operation.on;
import static dev.ghostline.bench.growth.Operation.onEither;
import static dev.ghostline.bench.growth.Operation.replicated;
import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.net.Registration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Actors that come and go, are called and found, and their timers, groups and places. */
final class ActorWork {
  /** Shared, or the small games would be alike, and the processor would learn their branches. */
  private static final Random DELAYS = new Random(1);

  private static final int SIZE = 2000;

  private ActorWork() {}

  static List<Stream<Operation>> operations() {
    return List.of(
        replicated("actors_spawn", SIZE, ActorWork::spawn),
        replicated("actors_destroy", SIZE, ActorWork::destroy),
        replicated("actors_travel", SIZE, ActorWork::travel),
        replicated("actors_call", SIZE, ActorWork::call),
        replicated("actors_move_out_of_range", SIZE, ActorWork::moveOutOfRange),
        replicated("actors_groups_join_and_leave", SIZE, ActorWork::joinAndLeaveGroups),
        replicated("actors_groups_change", SIZE, ActorWork::changeGroup),
        onEither("actors_find", SIZE, ActorWork::find),
        onEither("actors_timers", SIZE, ActorWork::timers),
        on(SERVER, "actors_viewer_after_cull_distances", 100, ActorWork::moveViewer));
  }

  private static Trial spawn(Rig rig, int n) {
    return rig.trial(
        SERVER,
        () -> rig.spawn(Token.class, n, null, token -> {}),
        () -> rig.onClient.tokens == n,
        () -> clientHas(rig, n));
  }

  private static Trial destroy(Rig rig, int n) {
    List<Token> tokens = rig.shareTokens(n, null);
    return removal(rig, () -> tokens.forEach(Token::destroy));
  }

  private static Trial travel(Rig rig, int n) {
    rig.shareTokens(n, null);
    return removal(rig, () -> rig.server.world().travel("next"));
  }

  /** The server does something that leaves the client without tokens. */
  static Trial removal(Rig rig, Runnable action) {
    return rig.trial(SERVER, action, () -> rig.onClient.tokens == 0, () -> clientHas(rig, 0));
  }

  private static boolean clientHas(Rig rig, int tokens) {
    return rig.client.isConnected() && rig.client.world().actors(Token.class).size() == tokens;
  }

  private static Trial call(Rig rig, int n) {
    List<Token> tokens = rig.shareTokens(n, null);
    return rig.trial(
        SERVER,
        () -> tokens.forEach(Token::ping),
        () -> rig.onClient.calls >= n,
        () -> rig.onClient.calls == n);
  }

  private static Trial moveOutOfRange(Rig rig, int n) {
    rig.player.setViewPoint(0, 0, 0);
    List<Token> tokens = rig.share(Token.class, n, null, token -> token.setNetPosition(0, 0, 0));
    return removal(rig, () -> tokens.forEach(token -> token.setNetPosition(1e6, 0, 0)));
  }

  /** Each actor is a group of its own. */
  private static Trial joinAndLeaveGroups(Rig rig, int n) {
    List<Token> tokens = rig.spawn(Token.class, n, null, token -> token.setGroup(token.netId()));
    rig.step();
    return new Trial(
        () -> {
          rig.as(SERVER, () -> tokens.forEach(token -> rig.player.joinGroup(token.netId())));
          rig.await(() -> rig.onClient.tokens == n);
          rig.as(SERVER, () -> tokens.forEach(token -> rig.player.leaveGroup(token.netId())));
          rig.await(() -> rig.onClient.tokens == 0);
        },
        () -> clientHas(rig, 0));
  }

  private static Trial changeGroup(Rig rig, int n) {
    rig.player.joinGroup("red");
    List<Token> tokens = rig.share(Token.class, n, null, token -> token.setGroup("red"));
    return removal(rig, () -> tokens.forEach(token -> token.setGroup("blue")));
  }

  private static Trial find(Rig rig, End end, int n) {
    long[] ids = rig.shareTokens(n, null).stream().mapToLong(Token::netId).toArray();
    World world = rig.world(end);
    List<Actor> found = new ArrayList<>(n);
    Runnable findAll =
        () -> {
          for (long id : ids) {
            found.add(requireNonNull(world.findActor(id)));
          }
        };
    return new Trial(
        () -> rig.as(end, findAll),
        () -> IntStream.range(0, n).allMatch(i -> found.get(i).netId() == ids[i]));
  }

  /** Timers are due in no order within a second, and every other one is cancelled. */
  private static Trial timers(Rig rig, End end, int n) {
    Token token = rig.at(end, rig.shareOne(Token.class));
    AtomicInteger runs = new AtomicInteger();
    Runnable startAll =
        () -> {
          List<Registration> timers =
              DELAYS
                  .doubles(n)
                  .mapToObj(seconds -> token.after(seconds, runs::incrementAndGet))
                  .toList();
          for (int i = 0; i < n; i += 2) {
            timers.get(i).remove();
          }
        };
    return new Trial(
        () -> {
          rig.as(end, startAll);
          for (int i = 0; i < 6; i++) {
            rig.step(Duration.ofMillis(250));
          }
        },
        () -> runs.get() == n / 2);
  }

  /** A viewer moves in each of n ticks, after actors of n cull distances have come and gone. */
  private static Trial moveViewer(Rig rig, int n) {
    rig.player.setViewPoint(0, 0, 0);
    AtomicInteger distance = new AtomicInteger();
    rig.share(
            Token.class,
            n,
            null,
            token -> {
              token.setNetPosition(0, 0, 0);
              token.setCullDistance(distance.incrementAndGet());
            })
        .forEach(Token::destroy);
    rig.await(() -> rig.onClient.tokens == 0);
    double stride = 10;
    return new Trial(
        () -> {
          for (int i = 1; i <= n; i++) {
            rig.player.setViewPoint(i * stride, 0, 0);
            rig.step();
          }
        },
        () -> {
          rig.share(Token.class, 1, null, token -> token.setNetPosition(n * stride, 0, 0));
          return clientHas(rig, 1);
        });
  }
}
