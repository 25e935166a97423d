package dev.ghostline.bench.growth;

import dev.ghostline.Relevancy;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** An actor that takes questions from the other end, and leaves the answers to the workload. */
@NetClass
abstract class Oracle extends Token {
  /** In the order of the questions. */
  final List<CompletableFuture<Integer>> answers = new ArrayList<>();

  /** If all saw it, n players' oracles would be n × n copies, and not a game of size n. */
  Oracle() {
    setRelevancy(Relevancy.OWNER_ONLY);
  }

  @Server(reliable = true)
  abstract CompletableFuture<Integer> askServer();

  @Client(reliable = true)
  abstract CompletableFuture<Integer> askClient();

  CompletableFuture<Integer> askServer_Implementation() {
    return answerLater();
  }

  CompletableFuture<Integer> askClient_Implementation() {
    return answerLater();
  }

  CompletableFuture<Integer> askOtherEnd() {
    return world().isClient() ? askServer() : askClient();
  }

  private CompletableFuture<Integer> answerLater() {
    CompletableFuture<Integer> answer = new CompletableFuture<>();
    answers.add(answer);
    return answer;
  }
}
