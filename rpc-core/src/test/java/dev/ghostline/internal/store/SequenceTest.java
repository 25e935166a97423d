package dev.ghostline.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SequenceTest {
  private static final class Item extends Sequence.Node {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void itBehavesAsAListWhileItGrowsAndShrinksOverManyChunks(int seed) {
    Random random = new Random(seed);
    Sequence<Item> sequence = new Sequence<>();
    List<Item> model = new ArrayList<>();
    for (int step = 0; step < 20_000; step++) {
      boolean adds = model.isEmpty() || random.nextInt(10) < (step % 10_000 < 5_000 ? 8 : 1);
      int index = List.of(0, model.size(), random.nextInt(model.size() + 1)).get(random.nextInt(3));
      if (adds) {
        model.add(index, new Item());
        sequence.add(index, model.get(index));
      } else if (index < model.size()) {
        Item removed = sequence.remove(index);
        assertThat(removed).isSameAs(model.remove(index));
        assertThat(removed.isListed()).isFalse();
      }
      assertThat(sequence.size()).isEqualTo(model.size());
      if (!model.isEmpty()) {
        int probe = random.nextInt(model.size());
        assertThat(sequence.indexOf(model.get(probe))).isEqualTo(probe);
        Item next = new Item();
        assertThat(sequence.set(probe, next)).isSameAs(model.set(probe, next));
      }
    }
  }

  @Test
  void anIndexOutsideItIsRefused() {
    Sequence<Item> sequence = new Sequence<>();
    assertThatThrownBy(() -> sequence.get(0)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> sequence.add(1, new Item()))
        .hasMessage("Index 1 out of bounds for length 0");
  }
}
