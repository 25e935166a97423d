package dev.ghostline.builds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireName;
import dev.ghostline.internal.bridge.Bridge;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.PropertyMapping;
import dev.ghostline.internal.bridge.ValueSink;
import dev.ghostline.internal.bridge.ValueSource;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.ValueRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Converts random values in both directions, as a file will need, and compares the bits with those
 * that the other build's own codec writes.
 */
@SuppressWarnings({
  "deprecation",
  "ArrayRecordComponent"
}) // It compares what the stubs' codecs write.
class ConversionTest {
  /** Its signature is variable, so only it can tell where a value ends. */
  record Path(String name, List<Float> points) {}

  static final class PathMarshaler implements Marshaler<Path> {
    @Override
    public Signature signature() {
      return Signature.variable("path");
    }

    @Override
    public void write(Path path, ValueWriter out) {
      out.writeString(path.name);
      out.writeCount(path.points.size());
      path.points.forEach(out::writeFloat);
    }

    @Override
    public Path read(ValueReader in) {
      String name = in.readString();
      return new Path(name, Stream.generate(in::readFloat).limit(in.readCount()).toList());
    }
  }

  record OldNode(
      byte small,
      @Quantized(min = -8, max = 8, precision = 1) Path path,
      @WireDefault("00000000-0000-0001-0000-000000000002") UUID gone,
      Map<String, OldNode> children,
      @Quantized(min = -100, max = 100) short[] levels,
      @Nullable Long big) {}

  record NewNode(
      Map<String, NewNode> children,
      @WireDefault("-2.5") double added,
      @Nullable Long big,
      short[] levels,
      @Quantized(min = -64, max = 64, precision = 0.25) Path path,
      @Quantized(min = -128, max = 127) byte small) {}

  @NetClass
  @WireName("game.Tree")
  @UseMarshalers(PathMarshaler.class)
  static class OldTree extends Actor {
    @Replicated OldNode root;
  }

  @NetClass
  @WireName("game.Tree")
  @UseMarshalers(PathMarshaler.class)
  static class NewTree extends Actor {
    @Replicated NewNode root;
  }

  private record Pair(OldNode older, NewNode present) {}

  private static Pair random(Random random, int depth) {
    Map<String, OldNode> oldChildren = new LinkedHashMap<>();
    Map<String, NewNode> newChildren = new LinkedHashMap<>();
    for (int left = depth == 0 ? 0 : random.nextInt(3); left > 0; left--) {
      Pair child = random(random, depth - 1);
      oldChildren.put("é" + left, child.older);
      newChildren.put("é" + left, child.present);
    }
    byte small = (byte) random.nextInt();
    Path path =
        new Path(
            "p" + depth,
            random.ints(random.nextInt(4), -8, 9).mapToObj(each -> (float) each).toList());
    short[] levels = {(short) (random.nextInt(201) - 100), -100};
    Long big = random.nextBoolean() ? null : random.nextLong();
    return new Pair(
        new OldNode(small, path, new UUID(1, 2), oldChildren, levels, big),
        new NewNode(newChildren, -2.5, big, levels, path, small));
  }

  private static BitWriter encode(Class<?> tree, Object root) {
    BitsWriter out = new BitsWriter(null).start(new ValueRules(false, 100, 100));
    NetType.of(tree).properties().get(0).codec().writeObject(root, out);
    return out.bits;
  }

  private static void check(Conversion conversion, BitWriter from, BitWriter expected) {
    BitWriter out = new BitWriter();
    conversion.apply(
        new ValueSource().overBits(from.array(), 0, from.bitLength()),
        new ValueSink().intoBits(out, 1 << 20));

    assertThat(out.bitLength()).isEqualTo(expected.bitLength());
    assertThat(out.toByteArray()).isEqualTo(expected.toByteArray());
  }

  @Test
  void reorderedRecursiveRecordsConvertExactlyInBothDirections() {
    Description older = DescriptionReader.read(Schema.of(OldTree.class).describe());
    Description present =
        new TypeTable("", Map.of("", List.of(NetType.of(NewTree.class)))).description();
    Bridge bridge = Bridge.between(older, present);
    assertThat(bridge.problems()).isEmpty();
    PropertyMapping root = bridge.sets().get(0).ofPresentClass(0).ofOlderProperty(0);

    for (int seed = 0; seed < 300; seed++) {
      Pair pair = random(new Random(seed), seed % 6);
      BitWriter oldBits = encode(OldTree.class, pair.older);
      BitWriter newBits = encode(NewTree.class, pair.present);
      check(root.toPresent(), oldBits, newBits);
      check(root.toOlder(), newBits, oldBits);
    }
  }
}
