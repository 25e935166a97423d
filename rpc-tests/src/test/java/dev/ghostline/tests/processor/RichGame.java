package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;

import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/**
 * A library and a game that can be played, with every name and every place of {@code @Nullable}
 * that decides the schema hash. The release's stubs for these sources are kept among the resources,
 * so the sources must not change.
 */
final class RichGame {
  private static final String VALUES =
      """
      public final class Values {
        private Values() {}
        public static final class Kept {
          private Kept() {}
          @java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE)
          public @interface Nullable {}
        }
        public enum Team { RED, GREEN { @Override public String toString() { return "g"; } }, BLUE }
        public record Box<T>(T value, List<@Nullable T> more) {}
        public record Chain(@Nullable Box<Chain> next) {}
        public record Tree<T>(T value, @Nullable Tree<T> left, List<Tree<T>> rest) {}
        public sealed interface Order {}
        public record Walk(@Quantized(min = 0, max = 9) int steps) implements Order {}
        public record Both(Order first, @Nullable Order second) implements Order {}
        public enum Halt implements Order { NOW, LATER }
        public record Grids(
            String @Nullable [] outer, @Nullable String[] inner, int[] @Nullable [] rows,
            @Quantized(min = 0, max = 9) short[] codes, boolean[] flags, byte[] bytes) {}
        public record Tags(
            Map<String, @Nullable List<@Nullable Team>> byName, @Nullable Actor target,
            @Kept.Nullable String kept, List<@Kept.Nullable UUID> ids,
            @Nullable String explicit, String onAccessor) {
          @Override public String explicit() { return explicit; }
          @Override public @Nullable String onAccessor() { return onAccessor; }
        }
        public static final class Outer { public Outer() {} public final class In { public In() {} } }
        @UseMarshalers(Ins.class)
        public record Inners(Outer.@Nullable In one, List<Outer.@Nullable In> some, Outer.In must) {}
        public static final class Ins implements Marshaler<Outer.In> {
          public Ins() {}
          public Signature signature() {
            return Signature.of(Primitive.BOOLEAN, Primitive.INT, Primitive.LONG, Primitive.FLOAT,
                Primitive.DOUBLE, Quantizer.of(0, 1, 0.5));
          }
          public void write(Outer.In value, ValueWriter out) {}
          public Outer.In read(ValueReader in) { return null; }
        }
      }
      """;

  private static final String WEAPON =
      """
      @NetClass public abstract class Weapon extends Actor {
        @Replicated private double heat;
        protected int hits;
        protected Weapon() {}
        @Replicated(condition = Condition.OWNER_ONLY) public abstract int getAmmo();
        public abstract void setAmmo(int ammo);
        @NetMulticast(reliable = true) public abstract void hit(Values.@Nullable Team team);
        protected void hit_Implementation(Values.Team team) { hits += team == null ? 1 : 0; }
        protected double heat() { return heat; }
        protected void warm() { heat = 0.25; }

        @NetClass @PacksTypeArguments @SuppressWarnings("this-escape")
        public static class Mover<T> extends ActorComponent {
          protected final dev.ghostline.spi.Packer<T> packer =
              dev.ghostline.spi.Packer.of(this, 0, true);
          public Mover() {}
        }
      }
      """;

  private static final String RIFLE =
      """
      import lib.Values.*;
      /** Each side calls run() once. Then getAsBoolean() says whether all has reached this side. */
      @NetClass @SuppressWarnings("this-escape") public abstract class Rifle extends lib.Weapon
          implements Runnable, java.util.function.BooleanSupplier {
        static final Order ORDER = new Both(new Walk(7), new Both(Halt.LATER, null));
        static final Tree<Team> TREE =
            new Tree<>(Team.RED, new Tree<>(Team.BLUE, null, List.of()), List.of());
        static final Tags TAGS =
            new Tags(Collections.singletonMap("a", Arrays.asList(null, Team.GREEN)), null, null,
                Collections.singletonList(null), null, "b");

        @Replicated private Team team;
        @Replicated private boolean flag;
        @Replicated @Quantized(min = -9, max = 9) private byte lean;
        @Replicated private char letter;
        @Replicated Box<Chain> chain;
        @Replicated List<Tree<Team>> forest;
        @Replicated(condition = Condition.INITIAL_ONLY) Grids arrays;
        @Replicated(condition = Condition.SKIP_OWNER) Inners inners;
        @Replicated(condition = Condition.CUSTOM, visibleTo = "anyone") Legs legs;
        @Replicated private final NetList<@Nullable Order> orders = new NetList<>();
        @Replicated final NetSet<Team> teams = new NetSet<>();
        @Replicated final NetMap<Team, Tags> tags = new NetMap<>();
        private boolean reported;

        protected Rifle() { legs = addComponent(Legs.class); }
        boolean anyone(PlayerController player) { return true; }

        @Server(reliable = true, withValidation = false)
        abstract void report(Order order, Tree<Team> tree, Tags tags, List<@Nullable Rifle> us);
        void report_Implementation(Order order, Tree<Team> tree, Tags tags, List<Rifle> us) {
          reported = order.equals(ORDER) && tree.equals(TREE) && tags.equals(TAGS)
              && us.equals(Arrays.asList(this, null));
        }
        @Client(reliable = true) abstract CompletableFuture<@Nullable Halt> ask(@Nullable Long n);
        Halt ask_Implementation(Long n) { return null; }

        @Override public void run() {
          if (!hasAuthority()) {
            report(ORDER, TREE, TAGS, Arrays.asList(this, null));
            return;
          }
          team = Team.GREEN; flag = true; lean = -3; letter = 'x'; forest = List.of(TREE);
          orders.add(ORDER); orders.add(null); teams.add(Team.BLUE); tags.put(Team.RED, TAGS);
          warm(); setAmmo(30); hit(null);
        }
        @Override public boolean getAsBoolean() {
          return (reported || !hasAuthority()) && team == Team.GREEN && flag && lean == -3
              && letter == 'x' && List.of(TREE).equals(forest)
              && orders.equals(Arrays.asList(ORDER, null)) && teams.equals(Set.of(Team.BLUE))
              && tags.equals(Map.of(Team.RED, TAGS)) && heat() == 0.25 && getAmmo() == 30
              && hits == 1 && legs.size() == 3;
        }

        record Move(@Nullable Team side, float yaw) {}
        @NetClass abstract static class Legs extends Mover<Move> {
          int size() { return packer.size(); }
        }
      }
      """;

  static final List<JavaFileObject> LIBRARY =
      List.of(file("lib.Values", VALUES), file("lib.Weapon", WEAPON));
  static final JavaFileObject GAME = file("game.Rifle", RIFLE);
  static final List<JavaFileObject> SOURCES =
      Stream.concat(LIBRARY.stream(), Stream.of(GAME)).toList();

  /** The classes of its schema. */
  static final List<String> CLASSES = List.of("game.Rifle", "game.Rifle$Legs");

  static final List<String> STUBS = CLASSES.stream().map(name -> name + "$$Net").toList();

  private RichGame() {}
}
