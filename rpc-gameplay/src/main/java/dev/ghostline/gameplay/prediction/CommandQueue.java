package dev.ghostline.gameplay.prediction;

import static java.util.Objects.requireNonNull;

import dev.ghostline.spi.Packer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The commands that have not been answered, by their numbers: on the owner those issued, and on the
 * server those received. A row is a packed command and then the step that it comes before.
 */
@SuppressWarnings("deprecation") // InputBatch is deprecated for games.
final class CommandQueue<C> {
  private static final int CAPACITY = Long.SIZE;

  /** The server runs no more than one for each frame of a player, after a burst of a full batch. */
  private static final double MOST_PER_SECOND = 60;

  int newest;

  private final Packer<C> packer;
  private final int width;
  private final long[] rows;
  private final List<@Nullable C> commands = new ArrayList<>(Collections.nCopies(CAPACITY, null));
  private final InputBatch batch = new InputBatch();
  private final InputBatch.RowReader<C> reader = this::readToCheck;
  private @Nullable C checked;
  private int forgotten;
  private double credit = InputBatch.MOST_ROWS;
  private double creditAt;

  CommandQueue(Packer<C> packer) {
    PackedState.requireAtMost(InputBatch.MOST_VALUES, packer, "A command");
    this.packer = packer;
    width = packer.size() + 1;
    rows = new long[CAPACITY * width];
  }

  void restart(int answered) {
    newest = answered;
    forgotten = answered;
  }

  int oldest() {
    return forgotten + 1;
  }

  boolean has(int number) {
    return number - forgotten > 0 && newest - number >= 0;
  }

  void forgetUpTo(int number) {
    forgotten = number;
  }

  C get(int number) {
    return requireNonNull(commands.get(indexOf(number)));
  }

  int stepOf(int number) {
    return (int) rows[indexOf(number) * width + width - 1];
  }

  private static int indexOf(int number) {
    return number & (CAPACITY - 1);
  }

  /** Returns false if it is full. */
  boolean add(C command, int step) {
    if (newest - forgotten == CAPACITY) {
      return false;
    }
    int at = indexOf(newest + 1) * width;
    packer.pack(command, rows, at);
    rows[at + width - 1] = step;
    unpack(newest + 1);
    newest++;
    return true;
  }

  /** The owner uses a command as the server will get it. */
  private void unpack(int number) {
    int index = indexOf(number);
    commands.set(index, packer.unpack(rows, index * width, commands.get(index)));
  }

  /** The later ones wait until these have been answered. */
  InputBatch oldestThatFit(int tenure, int mostBytes, Object culprit) {
    for (int count = Math.min(newest - forgotten, InputBatch.MOST_ROWS); count > 0; count--) {
      batch.start(tenure, forgotten + count, width);
      for (int number = forgotten + count; number != forgotten; number--) {
        batch.add(rows, indexOf(number) * width);
      }
      batch.fit(mostBytes);
      if (batch.rows == count) {
        return batch;
      }
    }
    throw new IllegalStateException(
        "A command of "
            + culprit
            + " does not fit an unreliable call of "
            + mostBytes
            + " bytes: raise Limits.unreliableCallBytes on both ends");
  }

  /** Whether an honest client can have sent a batch. It starts just after an answered command. */
  boolean isValid(InputBatch arrived, Predicate<C> game) {
    return arrived.width == width
        && arrived.newest - arrived.rows - forgotten <= 0
        && arrived.isValidAfter(newest, reader, game);
  }

  private C readToCheck(long[] values, int offset) {
    checked = packer.unpack(values, offset, checked);
    return checked;
  }

  void receive(InputBatch arrived) {
    for (int row = arrived.rowsAfter(newest) - 1; row >= 0; row--) {
      System.arraycopy(arrived.values, row * width, rows, indexOf(++newest) * width, width);
      unpack(newest);
    }
  }

  /** Whether the server may run one more now. */
  boolean spend(double now) {
    credit = Math.min(InputBatch.MOST_ROWS, credit + (now - creditAt) * MOST_PER_SECOND);
    creditAt = now;
    if (credit < 1) {
      return false;
    }
    credit--;
    return true;
  }
}
