package dev.ghostline.internal.replication;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeltaCodecTest {
  record Vector(float x, float y, float z) {}

  @NetClass
  static class Mixed extends Actor {
    @Replicated boolean flag;
    @Replicated byte small;
    @Replicated int count;
    @Replicated long huge;
    @Replicated float exact;
    @Replicated double precise;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    Vector position;

    @Replicated
    @Quantized(min = -1, max = 1, precision = 0.001)
    Vector direction;

    @Replicated String text;
    @Replicated final NetList<String> list = new NetList<>();
  }

  @NetClass
  static class Body extends Actor {
    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    float x;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    float y;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 0.001)
    float z;
  }

  private final DeltaCodec codec = new DeltaCodec();
  private final Random random = new Random(1);
  private long elementIds;

  @Test
  void anyVersionSurvivesAgainstAnyBaselines() {
    Layout layout = new Layout(List.of(NetType.of(Mixed.class)));
    for (int round = 0; round < 5000; round++) {
      Version older = after(layout, layout.zero);
      Version base = after(layout, older);
      Version value = after(layout, base);
      int baselines = random.nextInt(3);
      Version decoded =
          roundTrip(
              layout, value, baselines == 0 ? layout.zero : base, baselines == 2 ? older : null);

      assertThat(decoded.slots).isEqualTo(value.slots);
      for (int i = 0; i < layout.blobCount; i++) {
        assertThat(describe(decoded.blobs[i])).isEqualTo(describe(value.blobs[i]));
      }
    }
  }

  @Test
  void steadyMotionCostsTheSameAtAnySpeed() {
    Layout layout = new Layout(List.of(NetType.of(Body.class)));
    for (long speed : new long[] {1, 100, 10_000}) {
      assertThat(
              encode(
                      layout,
                      at(layout, 9, 9 * speed),
                      at(layout, 4, 4 * speed),
                      at(layout, 2, 2 * speed))
                  .bitLength())
          .isEqualTo(6);
    }
  }

  @Test
  void randomJumpsCostAtMostFourBitsMoreThanTheValuesWhole() {
    Layout layout = new Layout(List.of(NetType.of(Body.class)));
    for (int round = 0; round < 1000; round++) {
      Version[] versions = {at(layout, 3, 0), at(layout, 2, 0), at(layout, 1, 0)};
      for (Version version : versions) {
        Arrays.setAll(version.slots, slot -> random.nextInt(200_001));
      }

      assertThat(encode(layout, versions[0], versions[1], versions[2]).bitLength())
          .isLessThanOrEqualTo(3 * 18 + 4);
    }
  }

  private static Version at(Layout layout, long tick, long position) {
    Version version = layout.take();
    version.tick = tick;
    Arrays.fill(version.slots, position);
    return version;
  }

  /** Each slot rests, creeps, leaps or goes to an extreme; each blob stays or is edited. */
  private Version after(Layout layout, Version before) {
    Version version = layout.take();
    version.copyValues(before);
    version.tick =
        before.tick + 1 + (random.nextInt(10) == 0 ? random.nextInt(100_000) : random.nextInt(3));
    for (int slot = 0; slot < version.slots.length; slot++) {
      long value =
          switch (random.nextInt(5)) {
            case 0 -> version.slots[slot] + (random.nextLong() >> random.nextInt(64));
            case 1 -> version.slots[slot] + random.nextInt(9) - 4;
            case 2 -> random.nextBoolean() ? Long.MIN_VALUE : Long.MAX_VALUE;
            default -> version.slots[slot];
          };
      version.slots[slot] =
          layout.widths[slot] == Shape.VARYING ? value : value & Bits.mask(layout.widths[slot]);
    }
    for (Field field : layout.fields) {
      if (field.isBlob() && random.nextBoolean()) {
        version.blobs[field.at()] =
            field.isCollection()
                ? edit((Snapshot) requireNonNullElse(before.blobs[field.at()], Snapshot.EMPTY))
                : blob(0);
      }
    }
    return version;
  }

  private Snapshot edit(Snapshot snapshot) {
    List<Blob> elements = new ArrayList<>(List.of(snapshot.elements));
    for (int edits = random.nextInt(8); edits > 0; edits--) {
      int at = random.nextInt(elements.size() + 1);
      if (at == elements.size() || random.nextBoolean()) {
        elements.add(at, blob(++elementIds));
      } else if (random.nextBoolean()) {
        elements.remove(at);
      } else {
        elements.set(at, blob(elements.get(at).id));
      }
    }
    return new Snapshot(elements.toArray(Blob[]::new));
  }

  /** Mostly zeros, so that two of them share their ends. */
  private Blob blob(long id) {
    BitWriter bits = new BitWriter();
    for (int left = 1 + random.nextInt(90); left > 0; left--) {
      bits.writeBit(random.nextInt(20) == 0);
    }
    return Blob.of(id, bits);
  }

  private static String describe(Object value) {
    if (value instanceof Snapshot snapshot) {
      return Stream.of(snapshot.elements).map(DeltaCodecTest::describe).toList().toString();
    }
    return value instanceof Blob blob
        ? blob.id + ":" + blob.bits + Arrays.toString(blob.bytes)
        : "none";
  }

  private BitWriter encode(Layout layout, Version value, Version base, Version older) {
    BitWriter out = new BitWriter();
    codec.write(out, layout.project(Layout.EVERYONE), value, base, older);
    return out;
  }

  private Version roundTrip(Layout layout, Version value, Version base, Version older) {
    BitWriter out = encode(layout, value, base, older);
    BitReader in = new BitReader().wrapBits(out.array(), 0, out.bitLength());
    Version decoded = layout.take();
    decoded.copyValues(base);
    decoded.tick = value.tick;
    codec.read(in, layout.project(Layout.EVERYONE), decoded, base, older, 1 << 20);
    assertThat(in.remaining()).isZero();
    return decoded;
  }
}
