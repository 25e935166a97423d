package dev.ghostline.internal.description;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class VersionsTest {
  @Test
  void aVersionIsWhatItsGrammarSays() {
    String grammar = "[0-9]{1,18}(\\.[0-9]{1,18})*([-+][A-Za-z0-9_.+-]+)?";
    String[] pieces = {"1", "20", ".", ".", "-", "+", "b", " ", "123456789", "٣"};
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(i % 7, 0, pieces.length)
              .mapToObj(at -> pieces[at])
              .collect(Collectors.joining());
      assertThat(catchThrowable(() -> Versions.check(text)) == null)
          .as(text)
          .isEqualTo(text.length() <= 40 && text.matches(grammar));
    }
  }
}
