package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Seeded random values of every kind go up as arguments, and down as arguments and state. */
class WireTypesTest {
  enum Suit {
    CLUBS,
    HEARTS {
      @Override
      public String toString() {
        return "hearts";
      }
    },
    SPADES
  }

  sealed interface Tree {}

  record Leaf() implements Tree {}

  record Branch(Tree left, Suit suit, Tree right) implements Tree {}

  record Numbers(boolean z, byte b, short s, char c, int i, long l, float f, double d) {}

  record Boxes(
      Boolean z, Byte b, Short s, Character c, Integer i, Long l, Float f, @Nullable Double d) {}

  @SuppressWarnings("ArrayRecordComponent") // The test compares them element by element.
  record Rows(
      boolean[] z,
      byte[] b,
      short[] s,
      char[] c,
      int[] i,
      long[] l,
      float[] f,
      double[] d,
      String[] text,
      int[][] grid) {}

  record Containers(
      List<@Nullable String> list,
      Set<Suit> set,
      Map<UUID, List<Integer>> map,
      @Nullable List<Tree> trees) {}

  @UseMarshalers(DurationMarshaler.class)
  record Everything(
      Numbers numbers,
      Boxes boxes,
      Rows rows,
      Containers containers,
      @Nullable Suit suit,
      Tree tree,
      Duration duration) {}

  /** For a class that the game does not own. */
  static final class DurationMarshaler implements Marshaler<Duration> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.LONG);
    }

    @Override
    public void write(Duration value, ValueWriter out) {
      out.writeLong(value.toNanos());
    }

    @Override
    public Duration read(ValueReader in) {
      return Duration.ofNanos(in.readLong());
    }
  }

  static final class WholeSeconds implements Marshaler<Duration> {
    @Override
    public Signature signature() {
      return Signature.variable("seconds as text");
    }

    @Override
    public void write(Duration value, ValueWriter out) {
      out.writeString(Long.toString(value.toSeconds()));
    }

    @Override
    public Duration read(ValueReader in) {
      return Duration.ofSeconds(Long.parseLong(in.readString()));
    }
  }

  @NetClass
  @UseMarshalers(DurationMarshaler.class)
  abstract static class Mirror extends Actor {
    final Frame frame = addComponent(Frame.class);
    final List<Object> got = new ArrayList<>();
    @Replicated Everything state;

    @Server(reliable = true, withValidation = false)
    abstract void up(Everything value);

    @Client(reliable = true)
    abstract void down(Everything value);

    @Server(reliable = true, withValidation = false, propagate = true)
    abstract void bare(boolean z, byte b, short s, char c, int i, long l, float f, double d);

    @Server(reliable = true, withValidation = false, propagate = true)
    abstract void point(Actor actor, Frame component, List<Mirror> all);

    @Server(reliable = true, withValidation = false)
    abstract void time(Duration exact, @UseMarshalers(WholeSeconds.class) Duration rough);

    @Server(reliable = true, withValidation = false)
    abstract void list(@MaxLength(3) List<String> words);

    void up_Implementation(Everything value) {
      got.add(value);
      state = value;
      down(value);
    }

    void down_Implementation(Everything value) {
      got.add(value);
    }

    boolean bare_Implementation(
        boolean z, byte b, short s, char c, int i, long l, float f, double d) {
      return got.add(new Numbers(z, b, s, c, i, l, f, d));
    }

    boolean point_Implementation(Actor actor, Frame component, List<Mirror> all) {
      return got.addAll(List.of(actor, component, all));
    }

    void time_Implementation(Duration exact, Duration rough) {
      got.addAll(List.of(exact, rough));
    }

    void list_Implementation(List<String> words) {
      got.add(words);
    }
  }

  @NetClass
  static class Frame extends ActorComponent {}

  @RegisterExtension final TwoPlayers two = new TwoPlayers(Mirror.class, Frame.class);
  private final Mirror mirror = two.spawn(Mirror.class, two.annPlayer);
  private final Mirror copy = two.atAnn(mirror);
  private final Random random = new Random(20);

  @Test
  void everyKindOfValueSurvives() {
    for (int round = 0; round < 150; round++) {
      Everything sent = everything();

      copy.up(sent);
      two.game.runUntil(() -> !copy.got.isEmpty());

      assertThat(List.of(mirror.got.remove(0), copy.got.remove(0), copy.state))
          .as("round %d", round)
          .allSatisfy(
              value -> assertThat(comparable((Everything) value)).isEqualTo(comparable(sent)));
    }
  }

  @Test
  void barePrimitivesSurvive() {
    List<Numbers> sent = Stream.generate(this::numbers).limit(300).toList();

    sent.forEach(n -> copy.bare(n.z(), n.b(), n.s(), n.c(), n.i(), n.l(), n.f(), n.d()));
    two.settle();

    assertThat(mirror.got).isEqualTo(sent).isEqualTo(two.atBob(mirror).got);
  }

  @Test
  void referencesBecomeEachSidesOwnCopies() {
    copy.point(copy, copy.frame, List.of(copy));
    two.settle();

    for (Mirror side : List.of(mirror, copy, two.atBob(mirror))) {
      assertThat(side.got).containsExactly(side, side.frame, List.of(side));
    }
  }

  @Test
  void theNearestMarshalerWins() {
    copy.time(Duration.ofMillis(1500), Duration.ofMillis(1500));
    two.settle();

    assertThat(mirror.got).containsExactly(Duration.ofMillis(1500), Duration.ofSeconds(1));
  }

  @Test
  void argumentsAreCopiedAtTheCallEvenWhenItRunsLocally() {
    List<String> words = new ArrayList<>(List.of("one"));

    copy.list(words);
    mirror.list(words);
    words.add("two");
    two.settle();

    assertThat(mirror.got).containsExactly(List.of("one"), List.of("one"));
  }

  @Test
  void aValueThatCannotBeSentThrowsAtTheCallAndHarmsNoLaterCall() {
    assertThatThrownBy(() -> copy.list(List.of("a", "b", "c", "d")))
        .isInstanceOf(IllegalArgumentException.class);
    assertThatThrownBy(() -> copy.list(null)).hasMessageContaining("@Nullable");
    assertThatThrownBy(() -> copy.bare(true, (byte) 0, (short) 0, 'a', 0, 0, Float.NaN, 0))
        .hasMessageContaining("@AllowNonFinite");
    copy.list(List.of("fine"));
    two.settle();

    assertThat(mirror.got).containsExactly(List.of("fine"));
  }

  private static List<Object> comparable(Everything value) {
    Rows r = value.rows();
    return Arrays.asList(
        value.numbers(),
        value.boxes(),
        value.containers(),
        value.suit(),
        value.tree(),
        value.duration(),
        Arrays.deepToString(
            new Object[] {
              r.z(), r.b(), r.s(), r.c(), r.i(), r.l(), r.f(), r.d(), r.text(), r.grid()
            }));
  }

  private Everything everything() {
    Numbers n = numbers();
    Numbers m = numbers();
    Map<UUID, List<Integer>> map = new HashMap<>();
    some(this::bits).forEach(key -> map.put(new UUID(key, bits()), some(() -> (int) bits())));
    return new Everything(
        numbers(),
        new Boxes(n.z(), n.b(), n.s(), n.c(), n.i(), n.l(), n.f(), orNull(n.d())),
        new Rows(
            new boolean[] {n.z(), m.z()},
            new byte[] {n.b(), m.b()},
            new short[] {n.s(), m.s()},
            new char[] {n.c(), m.c()},
            ints(),
            new long[] {n.l(), m.l()},
            new float[] {n.f(), m.f()},
            new double[] {n.d(), m.d()},
            some(this::text).toArray(String[]::new),
            some(this::ints).toArray(int[][]::new)),
        new Containers(
            some(() -> orNull(text())),
            new HashSet<>(some(this::suit)),
            map,
            orNull(some(() -> tree(2)))),
        orNull(suit()),
        tree(5),
        Duration.ofNanos(bits() / 2));
  }

  private Numbers numbers() {
    float f = Float.intBitsToFloat((int) bits());
    double d = Double.longBitsToDouble(bits());
    return new Numbers(
        random.nextBoolean(),
        (byte) bits(),
        (short) bits(),
        (char) bits(),
        (int) bits(),
        bits(),
        Float.isFinite(f) ? f : -Float.MAX_VALUE,
        Double.isFinite(d) ? d : Double.MAX_VALUE);
  }

  /** Of every magnitude, and often at the edge of some type's range. */
  private long bits() {
    return random.nextBoolean()
        ? random.nextLong() >> random.nextInt(64)
        : (1L << (8 * random.nextInt(1, 9) - 1)) - random.nextInt(2);
  }

  private int[] ints() {
    return some(this::bits).stream().mapToInt(Long::intValue).toArray();
  }

  private String text() {
    List<String> pieces =
        List.of("a", "\0", "é", "語", Character.toString(0x1F47B), "long".repeat(40));
    return String.join("", some(() -> pieces.get(random.nextInt(pieces.size()))));
  }

  private Suit suit() {
    return Suit.values()[random.nextInt(3)];
  }

  private Tree tree(int depth) {
    return depth == 0 || random.nextInt(3) == 0
        ? new Leaf()
        : new Branch(tree(depth - 1), suit(), tree(depth - 1));
  }

  private <T> List<T> some(Supplier<T> element) {
    return Stream.generate(element).limit(random.nextInt(5)).toList();
  }

  private <T> T orNull(T value) {
    return random.nextInt(4) == 0 ? null : value;
  }
}
