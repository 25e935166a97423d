package dev.ghostline.browser.tests;

import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.joml.Quaternionf;
import org.joml.Vector2f;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.joml.Vector3i;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/** A value of each type that can be sent. */
@SuppressWarnings("ArrayRecordComponent") // Parcels are compared by their text.
record Parcel(
    boolean flag,
    byte tiny,
    short small,
    char letter,
    int whole,
    long large,
    float single,
    double precise,
    @Quantized(min = -8, max = 8, precision = 0.25) float stepped,
    @Nullable Integer boxed,
    String text,
    Suit suit,
    UUID id,
    byte[] bytes,
    double[] doubles,
    String[] words,
    List<Shape> shapes,
    Set<Long> longs,
    Map<String, Pair<Suit>> pairs,
    Vector2f flat,
    Vector3f point,
    Vector4f wide,
    Vector3d far,
    Vector3i cell,
    Quaternionf turn,
    @UseMarshalers(Parcel.TallyMarshaler.class) Tally tally) {
  enum Suit {
    CLUBS,
    HEARTS,
    SPADES
  }

  sealed interface Shape {}

  record Dot(int size) implements Shape {}

  record Group(List<Shape> members) implements Shape {}

  record Pair<T>(T first, T second) {}

  static final class Tally {
    int count;
  }

  public static final class TallyMarshaler implements Marshaler<Tally> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.INT);
    }

    @Override
    public void write(Tally tally, ValueWriter out) {
      out.writeInt(tally.count);
    }

    @Override
    public Tally read(ValueReader in) {
      Tally tally = new Tally();
      tally.count = in.readInt();
      return tally;
    }
  }

  /** Its bytes fill several packets, and its stepped value lies halfway between two steps. */
  static Parcel numbered(int n) {
    byte[] bytes = new byte[3000];
    IntStream.range(0, bytes.length).forEach(i -> bytes[i] = (byte) (i * i + n));
    Map<String, Pair<Suit>> pairs = new LinkedHashMap<>();
    pairs.put("z", new Pair<>(Suit.SPADES, Suit.CLUBS));
    pairs.put("a" + n, new Pair<>(Suit.HEARTS, Suit.HEARTS));
    Tally tally = new Tally();
    tally.count = -n;
    return new Parcel(
        n % 2 == 0,
        Byte.MIN_VALUE,
        (short) -n,
        '\uffee',
        Integer.MIN_VALUE + n,
        Long.MAX_VALUE - n,
        n / 7f,
        -Double.MIN_VALUE * n,
        -0.125f - n,
        n % 2 == 0 ? null : n,
        "Grüße, 世界 \uD83C\uDF0A " + n,
        Suit.values()[n % 3],
        new UUID(Long.MIN_VALUE + n, -n),
        bytes,
        new double[] {1e300, -0.0, n / 3.0},
        new String[] {"", "<b>"},
        List.of(new Dot(n), new Group(List.of(new Dot(-1), new Group(List.of())))),
        new LinkedHashSet<>(List.of(1L << 40, -1L, (long) n)),
        pairs,
        new Vector2f(n, -0.1f),
        new Vector3f(1, n, 1e-9f),
        new Vector4f(1, 2, 3, n),
        new Vector3d(1e-200, n, 3),
        new Vector3i(-n, 0, 1 << 30),
        new Quaternionf(0, 0.6f, 0, 0.8f),
        tally);
  }

  /**
   * All that arrives as it was sent. Numbers are given by their bits, since platforms print them
   * differently.
   */
  String exactText() {
    return List.of(
            flag,
            tiny,
            small,
            (int) letter,
            whole,
            large,
            String.valueOf(boxed),
            text,
            suit,
            id,
            Arrays.hashCode(bytes),
            Arrays.toString(words),
            textOf(new Group(shapes)),
            longs,
            pairs.entrySet().stream()
                .map(each -> each.getKey() + each.getValue().first() + each.getValue().second())
                .toList(),
            cell.x,
            cell.y,
            cell.z,
            tally.count)
        + bitsOf(single, precise, flat.x, flat.y, point.x, point.y, point.z)
        + bitsOf(wide.x, wide.y, wide.z, wide.w, far.x, far.y, far.z)
        + bitsOf(doubles);
  }

  String fullText() {
    return exactText() + bitsOf(stepped, turn.x, turn.y, turn.z, turn.w);
  }

  private static String textOf(Shape shape) {
    return shape instanceof Group group
        ? group.members().stream().map(Parcel::textOf).toList().toString()
        : Integer.toString(((Dot) shape).size());
  }

  private static String bitsOf(double... numbers) {
    return Arrays.toString(Arrays.stream(numbers).mapToLong(Double::doubleToLongBits).toArray());
  }
}
