package dev.ghostline.internal.link.lane;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangeSetTest {
  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 31) - 100, (1L << 32) - 100, 1L << 53})
  void agreesWithABitSetAndRefusesOnlyARangeTooMany(long base) {
    Random random = new Random(base);
    for (int run = 0; run < 30; run++) {
      int mostRanges = 1 + random.nextInt(12);
      RangeSet set = new RangeSet();
      set.add(0, base, 1);
      BitSet model = new BitSet();
      for (int step = 0; step < 150; step++) {
        int start = random.nextInt(200);
        int end = start + 1 + random.nextInt(12);
        BitSet grown = (BitSet) model.clone();
        grown.set(start, end);
        boolean fits =
            1 + grown.stream().filter(i -> i > 0 && !grown.get(i - 1)).count() <= mostRanges;
        assertThat(set.add(base + start, base + end, mostRanges)).isEqualTo(fits);
        model = fits ? grown : model;
        assertThat(set.prefix()).isEqualTo(base + model.nextClearBit(0));
      }
    }
  }
}
