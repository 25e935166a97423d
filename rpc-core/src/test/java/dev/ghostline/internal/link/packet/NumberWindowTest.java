package dev.ghostline.internal.link.packet;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumberWindowTest {
  @ParameterizedTest
  @ValueSource(longs = {0, (1L << 31) - 2000, (1L << 38) - 2000, 1L << 53})
  void agreesWithASetOfTheLastNumbers(long first) {
    Random random = new Random(first);
    NumberWindow window = new NumberWindow();
    Set<Long> seen = new HashSet<>();
    long highest = -1;
    for (int step = 0; step < 600; step++) {
      int reach = random.nextInt(10) == 0 ? 1500 : 30;
      long number = Math.max(first, highest) + random.nextInt(-reach, reach);
      window.add(number);
      seen.add(number);
      highest = Math.max(highest, number);
      List<Long> wrong = new ArrayList<>();
      for (long each = highest - 1100; each < highest + 70; each++) {
        boolean old = each < 0 || highest - each >= 1024;
        if (window.isTooOld(each) != old
            || window.contains(each) != (!old && seen.contains(each))) {
          wrong.add(each);
        }
      }
      assertThat(wrong).isEmpty();
      assertThat(window.highest()).isEqualTo(highest);
    }
  }
}
