package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.CLIENT;
import static dev.ghostline.bench.growth.Operation.onEither;

import dev.ghostline.NetObserver;
import dev.ghostline.World;
import dev.ghostline.net.Registration;
import dev.ghostline.net.TickPhase;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Listeners that are added, hear of one event, and are removed before a second. */
final class ListenerWork {
  private static final int SIZE = 2000;

  private ListenerWork() {}

  static List<Stream<Operation>> operations() {
    return List.of(
        onEither("listeners_on_spawn", SIZE, ListenerWork::onSpawn),
        onEither("listeners_after_tick", SIZE, ListenerWork::afterTick),
        onEither("listeners_observers", SIZE, ListenerWork::observers),
        onEither("listeners_collection", SIZE, ListenerWork::collection),
        onEither("listeners_remove_with_early", SIZE, ListenerWork::removeWithEarly),
        onEither("listeners_remove_with_actors", SIZE, ListenerWork::removeWithActors));
  }

  /** Adds n listeners, and removes them oldest first. Each must run {@code runsEach} times. */
  private static Trial addAndRemove(
      Rig rig, End end, int n, int runsEach, Function<Runnable, Registration> add, Runnable event) {
    AtomicInteger runs = new AtomicInteger();
    List<Registration> added = new ArrayList<>(n);
    return new Trial(
        () -> {
          rig.as(
              end,
              () ->
                  IntStream.range(0, n).forEach(i -> added.add(add.apply(runs::incrementAndGet))));
          event.run();
          rig.as(end, () -> added.forEach(Registration::remove));
        },
        () -> {
          event.run();
          return runs.get() == n * runsEach;
        });
  }

  private static Trial onSpawn(Rig rig, End end, int n) {
    return addAndRemove(
        rig,
        end,
        n,
        1,
        listener -> rig.world(end).onSpawn(Token.class, token -> listener.run()),
        () -> rig.as(end, () -> rig.world(end).spawnLocal(Token.class)));
  }

  private static Trial afterTick(Rig rig, End end, int n) {
    return addAndRemove(rig, end, n, 1, rig.world(end)::afterTick, rig::step);
  }

  private static Trial observers(Rig rig, End end, int n) {
    return addAndRemove(
        rig, end, n, 1, listener -> rig.endpoint(end).observe(onSend(listener)), rig::step);
  }

  private static NetObserver onSend(Runnable listener) {
    return new NetObserver() {
      @Override
      public void onPhase(TickPhase phase) {
        if (phase == TickPhase.SEND) {
          listener.run();
        }
      }
    };
  }

  /** A collection's listeners may be added on the server too, but run only on clients. */
  private static Trial collection(Rig rig, End end, int n) {
    Ledger ledger = rig.shareOne(Ledger.class);
    Ledger heard = rig.at(end, ledger);
    Ledger copy = rig.at(CLIENT, ledger);
    return addAndRemove(
        rig,
        end,
        n,
        end == CLIENT ? 1 : 0,
        listener -> heard.list.onAdd((index, element) -> listener.run()),
        () -> {
          ledger.list.add(1);
          rig.await(() -> copy.list.size() == ledger.list.size());
        });
  }

  /** All are tied to one actor, and removed while it lives. */
  private static Trial removeWithEarly(Rig rig, End end, int n) {
    World world = rig.world(end);
    Token token = world.spawnLocal(Token.class);
    return addAndRemove(
        rig, end, n, 1, listener -> world.removeWith(token, world.afterTick(listener)), rig::step);
  }

  /** Each is tied to an actor of its own, and removed by that actor's end. */
  private static Trial removeWithActors(Rig rig, End end, int n) {
    World world = rig.world(end);
    Iterator<Token> tokens =
        Stream.generate(() -> world.spawnLocal(Token.class)).limit(n).toList().iterator();
    return addAndRemove(
        rig,
        end,
        n,
        1,
        listener -> {
          Token token = tokens.next();
          world.removeWith(token, world.afterTick(listener));
          return token::destroy;
        },
        rig::step);
  }
}
