package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static dev.ghostline.tests.processor.Sources.marshaler;

import java.util.List;
import javax.tools.JavaFileObject;

/** A game that uses every feature, and whatever else could make generated code warn. */
final class EverythingAtOnce {
  private static final String TYPES =
      """
      public final class Types {
        private Types() {}
        public enum Team { RED, BLUE }
        public record Empty() {}
        public record Vec(float x, float y, int layer) {}
        public record Shot(
            @Quantized(min = -1, max = 1, precision = 0.01) double spread,
            @MaxLength(8) @Nullable String tag, Vec at, @Nullable Actor target) {}
        public record Box<T>(T value, List<@Nullable T> more, T[] array) {}
        public record Tree<T>(T value, @Nullable Tree<T> left, List<Tree<T>> rest) {}
        public sealed interface Expr {}
        public record Num(int value) implements Expr {}
        public sealed interface Op extends Expr {}
        public record Add(Expr left, Expr right) implements Op {}
        public enum Symbol implements Op { PI }
        public sealed interface Result<T> {}
        public record Ok<V>(V value) implements Result<V> {}
        public record Many<V>(V first) implements Result<List<V>> {}
        public record Text(String value) implements Result<String> {}
        @Deprecated public record Old(int value) {}
        public static final class Mutable { public Mutable() {} }
        public static final class InPlace implements InPlaceMarshaler<Mutable> {
          public InPlace() {}
          public Signature signature() { return Signature.of(Primitive.FLOAT); }
          public void write(Mutable value, ValueWriter out) {}
          public Mutable read(ValueReader in) { return new Mutable(); }
          public void readInto(Mutable target, ValueReader in) {}
        }
      """
          + marshaler("Optionals", "Optional<String>")
          + "}";

  private static final String CALLS =
      """
      @NetClass @SuppressWarnings({"deprecation", "serial"})
      public abstract class Calls extends Actor implements java.io.Serializable {
        protected Calls() {}
        record Secret(int value) {}
        enum CallSink { A }

        @Server(reliable = true, lane = 3, maxPerSecond = 2.5, requiresOwnership = false)
        public abstract void primitives(
            boolean self, byte sink, short call, char in, int out, long audience, float index,
            @AllowNonFinite double dev);
        boolean primitives_Validate(
            RpcContext c, boolean a, byte b, short s, char h, int i, long l, float f, double d) {
          return true;
        }
        void primitives_Implementation(
            boolean a, byte b, short s, char h, int i, long l, float f, double d, RpcContext c) {}

        @Server(reliable = false, propagate = true, withValidation = false)
        abstract void relay(@Quantized(min = 0, max = 9) char c, @AllowNonFinite Types.Vec v);
        boolean relay_Implementation(@Quantized(min = 0, max = 9) char c, Types.Vec v) {
          return true;
        }

        @NetMulticast(reliable = true, skipOwner = true, postAttached = false)
        abstract void write(Audience to, Secret s, CallSink c, UUID id, String... words);
        void write_Implementation(Secret s, CallSink c, UUID id, String[] words) {}

        @Client(reliable = true) @Deprecated(forRemoval = true)
        protected abstract void nested(
            Map<Types.Team, Set<@Nullable Long>> map, List<String>[][] lists, int[][] grid,
            Types.Box<Types.@Nullable Vec> box, Types.Tree<String> tree, Types.Expr expr,
            Types.Result<List<Byte>> result, Types.Empty empty, Types.Old old, Holder<?> holder,
            @UseMarshalers(Types.Optionals.class) Optional<String> maybe);
        @Deprecated(forRemoval = true)
        void nested_Implementation(
            Map<Types.Team, Set<Long>> map, List<String>[][] lists, int[][] grid,
            Types.Box<Types.Vec> box, Types.Tree<String> tree, Types.Expr expr,
            Types.Result<List<Byte>> result, Types.Empty empty, Types.Old old, Holder<?> holder,
            Optional<String> maybe) {}

        @Server(reliable = true) abstract CompletableFuture<Void> done();
        void done_Implementation() {}
        @Server(reliable = true) abstract CompletableFuture<Void> doneLater();
        CompletableFuture<Void> doneLater_Implementation() { return null; }
        @Client(reliable = true) @AllowNonFinite abstract CompletableFuture<Float> ping();
        float ping_Implementation() { return 0; }
        @Client(reliable = true) @MaxLength(3) abstract CompletableFuture<@Nullable String> ask();
        CompletionStage<? extends String> ask_Implementation() { return null; }
      }
      """;

  private static final String STATE =
      """
      @NetClass @UseMarshalers(Types.InPlace.class)
      public abstract class State extends ActorComponent {
        protected State() {}
        @Replicated(onRep = "changed") private boolean flag;
        @Replicated(onRep = "changed") @Quantized(min = -100, max = 100) private byte small;
        @Replicated(onRep = "changed") protected char letter;
        @Replicated(onRep = "changed") private float real;
        @Replicated(onRep = "changed") private List<Types.Shot> shots;
        @Replicated(condition = Condition.OWNER_ONLY) public long self;
        @Replicated @Quantized(min = 0, max = 1, precision = 0.1) Types.Vec place;
        @Replicated @Quantized(min = 0, max = 1, precision = 0.1) float[] weights;
        @Replicated(onRep = "touched") @Quantized(min = 0, max = 1, precision = 0.1)
        private final Types.Mutable mutable = new Types.Mutable();
        @Replicated(onRep = "touched") @MaxLength(5) final NetList<String> list = new NetList<>();
        @Replicated private final NetSet<Actor> set = new NetSet<>();
        @Replicated(condition = Condition.CUSTOM, visibleTo = "sameTeam")
        final NetMap<String, Types.Vec> map = new NetMap<>();
        @Replicated(condition = Condition.CUSTOM, visibleTo = "anyone") abstract int getAmmo();
        abstract void setAmmo(int value);
        @Replicated(onRep = "changed") public abstract boolean isOpen();
        public abstract void setOpen(boolean open);
        @Replicated abstract String name();
        abstract void name(String name);

        void changed(boolean previous) {}
        void changed(byte previous) {}
        void changed(char previous) {}
        void changed(float previous) {}
        void changed(List<Types.Shot> previous) {}
        void touched() {}
        boolean sameTeam(Player player) { return true; }
        boolean anyone(PlayerController player) { return true; }

        @NetClass static final class Player extends PlayerController {}
      }
      """;

  private static final String HOLDER =
      """
      @NetClass public abstract class Holder<T extends Comparable<T>> extends Actor {
        protected Holder() {}
        @Replicated private int count;
        @Client(reliable = true) abstract void show(List<String> lines);
        void show_Implementation(List<String> lines) {}
      }
      """;

  static final List<JavaFileObject> SOURCES =
      List.of(
          file("game.Types", TYPES),
          file("game.Calls", CALLS),
          file("game.State", STATE),
          file("game.Holder", HOLDER));

  private EverythingAtOnce() {}
}
