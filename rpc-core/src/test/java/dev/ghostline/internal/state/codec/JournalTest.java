package dev.ghostline.internal.state.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.state.model.Stamps;
import dev.ghostline.internal.store.Element;
import dev.ghostline.internal.store.EntryStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A copy gets some of a journal's updates, each from a stamp that it is known to have reached. */
class JournalTest {
  private static final int MOST_BYTES = 1 << 20;

  private static BitReader update(Journal<?> journal, long sinceStamp) {
    BitWriter out = new BitWriter();
    assertThat(journal.write(out, sinceStamp, Integer.MAX_VALUE)).isTrue();
    return new BitReader().wrapBits(out.toByteArray(), 0, out.bitLength());
  }

  private static void play(
      Random random, Journal<?> journal, JournalCopy copy, LongConsumer edit, Runnable check) {
    long held = Stamps.NEVER;
    long acknowledged = Stamps.NEVER;
    for (long stamp = 1; stamp < 200; stamp++) {
      edit.accept(stamp);
      if (random.nextInt(3) > 0) {
        BitReader in = update(journal, acknowledged);
        copy.read(in, MOST_BYTES);
        assertThat(in.remaining()).isZero();
        check.run();
        held = stamp;
      }
      acknowledged = random.nextInt(5) == 0 ? held : acknowledged;
      journal.forgetUpTo(random.nextInt(30) == 0 ? stamp : acknowledged);
    }
  }

  @Test
  void splicedBytesArriveWhicheverUpdatesAreLost() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      ByteJournal journal = new ByteJournal(random.nextBoolean());
      ByteCopy copy = new ByteCopy(false);
      // Few different bytes make false matches likely.
      int alphabet = 2 << random.nextInt(8);
      List<Byte> value = new ArrayList<>(Collections.nCopies(random.nextInt(2_000), (byte) 0));
      LongConsumer edit =
          stamp -> {
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
              int at = random.nextInt(value.size() + 1);
              int removed = random.nextInt(Math.min(30, value.size() - at) + 1);
              value.subList(at, at + removed).clear();
              random
                  .ints(random.nextInt(4) > 0 ? removed : random.nextInt(30), 0, alphabet)
                  .forEach(added -> value.add(at, (byte) added));
            }
            journal.set(toArray(value), value.size() * Byte.SIZE, stamp);
          };
      play(random, journal, copy, edit, () -> assertThat(copy.bytes()).isEqualTo(toArray(value)));
    }
  }

  @Test
  void editedElementsArriveWhicheverUpdatesAreLost() {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      ElementJournal journal = new ElementJournal();
      ElementCopy copy = new ElementCopy();
      List<Element> value = new ArrayList<>();
      List<Element> shown = new ArrayList<>();
      journal.replace(List.of(), 1);
      LongConsumer edit =
          stamp -> {
            List<ElementEdit> edits = new ArrayList<>();
            for (int at = random.nextInt(value.size() + 1);
                at <= value.size();
                at += 1 + random.nextInt(30)) {
              EntryStore.Change kind =
                  List.of(EntryStore.Change.values())
                      .get(at == value.size() ? 0 : random.nextInt(3));
              Element element =
                  new Element(new byte[] {(byte) random.nextInt(8)}, 3 + random.nextInt(2));
              edits.add(
                  new ElementEdit(kind, at, kind == EntryStore.Change.REMOVED ? null : element));
              apply(edits.get(edits.size() - 1), value);
            }
            journal.edit(edits, stamp);
          };
      Runnable check =
          () -> {
            copy.unseen.forEach(unseen -> apply(unseen, shown));
            copy.unseen.clear();
            assertThat(shown).isEqualTo(value);
          };
      play(random, journal, copy, edit, check);
    }
  }

  private static byte[] toArray(List<Byte> list) {
    byte[] array = new byte[list.size()];
    IntStream.range(0, array.length).forEach(i -> array[i] = list.get(i));
    return array;
  }

  private static void apply(ElementEdit edit, List<Element> list) {
    switch (edit.kind()) {
      case ADDED -> list.add(edit.index(), edit.element());
      case CHANGED -> list.set(edit.index(), edit.element());
      case REMOVED -> list.remove(edit.index());
    }
  }

  @Test
  void compressedBytesInflateOnlyToTheirStatedLengthAndWithinTheLimit() {
    byte[] deflated = Deflation.deflate(new byte[100_000]);
    assertThat(Deflation.inflate(deflated, 100_000)).containsOnly(0);
    for (int stated : new int[] {0, 99_999, 100_001}) {
      assertThatThrownBy(() -> Deflation.inflate(deflated, stated))
          .isInstanceOf(MalformedException.class);
    }
    ByteJournal journal = new ByteJournal(true);
    journal.set(new byte[100_000], 800_000, 1);
    assertThatThrownBy(() -> new ByteCopy(true).read(update(journal, Stamps.NEVER), 50_000))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("50000");
  }

  @Test
  void aSetOfRowsComesBackAsItWentAndWithinItsBound() {
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      long sparse = random.longs(4).reduce(-1, (left, right) -> left & right);
      long rows =
          List.of(sparse, ~sparse, random.nextLong()).get(i % 3)
                  >>> random.nextInt(64)
                  << random.nextInt(64)
              | 1L << random.nextInt(64);
      BitWriter out = new BitWriter();
      RowSet.write(out, rows);
      assertThat(out.bitLength()).isLessThanOrEqualTo(RowSet.MOST_BITS);
      assertThat(RowSet.read(new BitReader().wrapBits(out.toByteArray(), 0, out.bitLength())))
          .isEqualTo(rows);
    }
  }
}
