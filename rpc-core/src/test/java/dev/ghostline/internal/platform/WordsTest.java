package dev.ghostline.internal.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import org.junit.jupiter.api.Test;

/** A JVM takes the path of var handles, so only this runs the one that Android takes. */
class WordsTest {
  private final Random random = new Random(26);
  private final byte[] bytes = new byte[32];

  @Test
  void bothPathsReadTheSameAtEveryIndex() {
    for (int round = 0; round < 200; round++) {
      random.nextBytes(bytes);
      for (int index = 0; index <= bytes.length - Long.BYTES; index++) {
        assertThat(Words.getByBytes(bytes, index)).isEqualTo(Words.get(bytes, index));
      }
    }
  }

  @Test
  void bothPathsWriteTheSameAtEveryIndex() {
    for (int round = 0; round < 200; round++) {
      for (int index = 0; index <= bytes.length - Long.BYTES; index++) {
        random.nextBytes(bytes);
        byte[] expected = bytes.clone();
        long word = random.nextLong();

        Words.set(expected, index, word);
        Words.setByBytes(bytes, index, word);

        assertThat(bytes).isEqualTo(expected);
      }
    }
  }

  @Test
  void bothPathsRefuseAWordThatOverhangs() {
    for (int index : new int[] {-1, bytes.length - Long.BYTES + 1}) {
      assertThatThrownBy(() -> Words.get(bytes, index))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> Words.getByBytes(bytes, index))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> Words.set(bytes, index, 0))
          .isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> Words.setByBytes(bytes, index, 0))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }
}
