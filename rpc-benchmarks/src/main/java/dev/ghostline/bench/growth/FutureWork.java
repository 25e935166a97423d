package dev.ghostline.bench.growth;

import static dev.ghostline.bench.growth.End.CLIENT;
import static dev.ghostline.bench.growth.End.SERVER;
import static dev.ghostline.bench.growth.Operation.on;
import static dev.ghostline.bench.growth.Operation.onEither;

import dev.ghostline.NetClient;
import dev.ghostline.net.RpcException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls whose futures are all open at once, and each way in which they end. */
final class FutureWork {
  private static final int SIZE = 2000;
  private static final int FUTURES_PER_PLAYER = 20;

  private FutureWork() {}

  static List<Stream<Operation>> operations() {
    return List.of(
        onEither("futures_complete", SIZE, FutureWork::complete),
        onEither("futures_answer", SIZE, (rig, end, n) -> complete(rig, end.other(), n)),
        onEither("futures_time_out", SIZE, FutureWork::timeOut),
        onEither("futures_disconnect", SIZE, FutureWork::disconnect),
        on(SERVER, "futures_players_leave", 100, FutureWork::playersLeave));
  }

  private static List<CompletableFuture<Integer>> ask(Oracle oracle, int n) {
    return Stream.generate(oracle::askOtherEnd).limit(n).toList();
  }

  /** Asks n times, and waits until the other end has every question. */
  private static List<CompletableFuture<Integer>> open(Rig rig, End end, int n) {
    Oracle oracle = rig.shareOne(Oracle.class);
    Oracle asked = rig.at(end.other(), oracle);
    List<CompletableFuture<Integer>> futures = ask(rig.at(end, oracle), n);
    rig.await(() -> asked.answers.size() == n);
    return futures;
  }

  private static boolean allFailed(
      List<CompletableFuture<Integer>> futures, RpcException.Kind kind) {
    return futures.stream()
        .allMatch(
            future ->
                future
                    .handle((value, error) -> error instanceof RpcException e && e.kind() == kind)
                    .getNow(false));
  }

  /** The newest question is answered first. */
  private static Trial complete(Rig rig, End end, int n) {
    Oracle oracle = rig.shareOne(Oracle.class);
    Oracle asking = rig.at(end, oracle);
    List<CompletableFuture<Integer>> answers = rig.at(end.other(), oracle).answers;
    List<CompletableFuture<Integer>> futures = new ArrayList<>();
    return new Trial(
        () -> {
          rig.as(end, () -> futures.addAll(ask(asking, n)));
          rig.await(() -> answers.size() == n);
          rig.as(
              end.other(),
              () -> {
                for (int i = n - 1; i >= 0; i--) {
                  answers.get(i).complete(i);
                }
              });
          rig.await(futures.get(0)::isDone);
        },
        () -> IntStream.range(0, n).allMatch(i -> futures.get(i).getNow(-1) == i));
  }

  private static Trial timeOut(Rig rig, End end, int n) {
    List<CompletableFuture<Integer>> futures = open(rig, end, n);
    Duration second = Duration.ofSeconds(1);
    for (long i = 1; i < Rig.CALL_TIMEOUT.toSeconds(); i++) {
      rig.step(second);
    }
    return new Trial(
        () -> {
          rig.step(second);
          rig.await(futures.get(n - 1)::isDone);
        },
        () -> allFailed(futures, RpcException.Kind.TIMEOUT));
  }

  private static Trial disconnect(Rig rig, End end, int n) {
    List<CompletableFuture<Integer>> futures = open(rig, end, n);
    return rig.trial(
        CLIENT,
        rig.client::close,
        futures.get(n - 1)::isDone,
        () -> allFailed(futures, RpcException.Kind.DISCONNECTED));
  }

  private static Trial playersLeave(Rig rig, int n) {
    for (int joined = 1; joined < n; joined++) {
      rig.connect();
    }
    rig.await(() -> rig.clients.stream().allMatch(NetClient::isConnected));
    List<CompletableFuture<Integer>> futures =
        rig.server.players().stream()
            .map(player -> rig.server.world().spawn(Oracle.class, player))
            .flatMap(oracle -> ask(oracle, FUTURES_PER_PLAYER).stream())
            .toList();
    rig.await(
        () -> rig.clients.stream().noneMatch(each -> each.world().actors(Oracle.class).isEmpty()));
    return rig.trial(
        CLIENT,
        () -> rig.clients.forEach(NetClient::close),
        () -> rig.server.players().isEmpty(),
        () -> allFailed(futures, RpcException.Kind.DISCONNECTED));
  }
}
