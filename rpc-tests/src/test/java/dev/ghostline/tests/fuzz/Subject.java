package dev.ghostline.tests.fuzz;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.RpcContext;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An actor with every kind of call, property and value, for the fuzzers to aim at. */
@NetClass
abstract class Subject extends Actor {
  enum Colour {
    RED,
    GREEN,
    BLUE
  }

  sealed interface Tree permits Leaf, Branch {}

  record Leaf(@Quantized(min = -10, max = 10, precision = 0.01) float weight) implements Tree {}

  record Branch(List<Tree> children) implements Tree {}

  record Point(int x, short y) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Everything(
      boolean flag,
      char letter,
      long count,
      double ratio,
      @MaxLength(20) String name,
      @Nullable UUID id,
      Colour colour,
      Tree tree,
      byte[] bytes,
      float[] floats,
      boolean[] flags,
      String[] words,
      Set<Point> points,
      Map<String, List<Integer>> table,
      @Nullable Subject other) {
    static Everything sample(int n, @Nullable Subject other) {
      return new Everything(
          n % 2 == 0,
          'é',
          1L << n,
          n / 3.0,
          "näme " + n,
          n % 2 == 0 ? null : new UUID(n, -n),
          n % 2 == 0 ? Colour.RED : Colour.BLUE,
          new Branch(List.of(new Leaf(n), new Branch(List.of()))),
          new byte[n],
          new float[] {n},
          new boolean[n],
          new String[] {"a", ""},
          Set.of(new Point(n, (short) 1)),
          Map.of("k", List.of(n, -n)),
          other);
    }
  }

  @NetClass
  abstract static class Attachment extends ActorComponent {
    @Replicated int charge;
  }

  static final Schema SCHEMA = Schema.of(Subject.class, Attachment.class);

  @Replicated Everything everything = Everything.sample(0, null);
  @Replicated final NetList<String> list = new NetList<>();
  @Replicated final NetSet<Integer> set = new NetSet<>();
  @Replicated final NetMap<Integer, Subject> map = new NetMap<>();
  @Replicated @Nullable Subject friend;
  @Replicated @Nullable Point point;

  @Replicated(condition = Condition.OWNER_ONLY)
  long secret;

  @Replicated
  @Quantized(min = -100, max = 100, precision = 0.01)
  float x;

  int calls;

  @Server(reliable = true, withValidation = false)
  abstract void serverEverything(Everything value);

  @Server(reliable = false, maxPerSecond = 100)
  abstract void serverMove(float step);

  @Server(reliable = true, lane = 2, withValidation = false)
  abstract CompletableFuture<Integer> serverAsk(Subject about);

  @Server(reliable = true, propagate = true, withValidation = false, requiresOwnership = false)
  abstract void serverShout(String text);

  @Client(reliable = true, lane = 1)
  abstract CompletableFuture<Point> clientAsk(int number);

  @NetMulticast(reliable = true)
  abstract void multicastEverything(Everything value);

  @NetMulticast(reliable = false)
  abstract void multicastPing(int number);

  void serverEverything_Implementation(Everything value) {
    calls++;
  }

  boolean serverMove_Validate(float step) {
    return step < 1000;
  }

  void serverMove_Implementation(RpcContext context, float step) {
    calls++;
  }

  int serverAsk_Implementation(Subject about) {
    return ++calls;
  }

  boolean serverShout_Implementation(String text) {
    calls++;
    return true;
  }

  Point clientAsk_Implementation(int number) {
    calls++;
    return new Point(number, (short) 0);
  }

  void multicastEverything_Implementation(Everything value) {
    calls++;
  }

  void multicastPing_Implementation(int number) {
    calls++;
  }
}
