package dev.ghostline.gameplay.prediction;

import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.function.Predicate;

/**
 * An owner's latest inputs, newest first. A row is a packed input and then its view time.
 *
 * <pre>
 * tenure, newest sequence, rows - 1:5, width - 1:6
 * the newest row, for each value: 0 | 1 value
 * the older rows, as {@link InputColumns} writes them
 * </pre>
 *
 * <p>Game thread.
 *
 * @deprecated Only for generated code and the engine. It keeps working.
 */
@Deprecated
public final class InputBatch {
  static final int MOST_ROWS = 32;
  static final int MOST_VALUES = 32;

  /** A view time is a count of these. At 10 m/s, half of one is about a millimetre. */
  static final double TIME_UNIT = 1.0 / 4096;

  /** Two numbers of up to 40 bits, and two small ones. */
  private static final int HEADER_BYTES = 12;

  /** The older rows are padded to a byte, of which the header leaves five bits spare. */
  private static final int PADDING_BITS = 2;

  private static final Quantizer ROWS = Quantizer.of(0, MOST_ROWS - 1, 1);
  private static final Quantizer WIDTH = Quantizer.of(0, MOST_VALUES, 1);

  /** Reads the value of a row, and throws if no value packs to that. */
  interface RowReader<T> {
    T read(long[] values, int offset);
  }

  long[] values = {};
  int tenure;
  int newest;
  int rows;
  int width;
  private final ByteBits bits = new ByteBits();
  private final InputColumns columns = new InputColumns(bits);

  InputBatch() {}

  void start(int tenure, int newest, int width) {
    this.tenure = tenure;
    this.newest = newest;
    this.width = width;
    rows = 0;

    if (values.length < MOST_ROWS * width) {
      values = new long[MOST_ROWS * width];
    }
  }

  /** Adds the next older row. */
  void add(long[] from, int offset) {
    System.arraycopy(from, offset, values, rows++ * width, width);
  }

  /** How many of its rows come after a sequence number. They are its first. */
  int rowsAfter(int sequence) {
    return Math.max(0, Math.min(rows, newest - sequence));
  }

  /** Whether each row after a sequence number is well formed, and the game accepts it. */
  <T> boolean isValidAfter(int sequence, RowReader<T> reader, Predicate<T> game) {
    for (int row = rowsAfter(sequence) - 1; row >= 0; row--) {
      T value;
      try {
        value = reader.read(values, row * width);
      } catch (RuntimeException malformed) {
        return false;
      }
      if (!game.test(value)) {
        return false;
      }
    }
    return true;
  }

  /** Drops the oldest rows, or all, until it takes at most that many bytes. */
  void fit(int mostBytes) {
    int roomBits = (mostBytes - HEADER_BYTES) * Byte.SIZE - PADDING_BITS;
    for (int i = 0; i < width; i++) {
      int signedBits = Long.SIZE + 1 - Long.numberOfLeadingZeros(Math.abs(values[i]));
      roomBits -= values[i] == 0 ? 1 : 1 + (signedBits + 6) / 7 * Byte.SIZE;
    }
    while (rows > 0 && columns.sizeInBits(values, rows, width) > roomBits) {
      rows--;
    }
  }

  static final class Wire implements InPlaceMarshaler<InputBatch> {
    @Override
    public Signature signature() {
      return Signature.variable("input batch");
    }

    @Override
    public void write(InputBatch batch, ValueWriter out) {
      out.writeInt(batch.tenure);
      out.writeInt(batch.newest);
      out.writeQuantized(batch.rows - 1, ROWS);
      out.writeQuantized(batch.width - 1, WIDTH);
      for (int i = 0; i < batch.width; i++) {
        out.writeBoolean(batch.values[i] != 0);
        if (batch.values[i] != 0) {
          out.writeLong(batch.values[i]);
        }
      }
      batch.bits.restart();
      batch.columns.write(out, batch.values, batch.rows, batch.width);
      batch.bits.finish(out);
    }

    @Override
    public InputBatch read(ValueReader in) {
      InputBatch batch = new InputBatch();
      readInto(batch, in);
      return batch;
    }

    @Override
    public void readInto(InputBatch batch, ValueReader in) {
      int tenure = in.readInt();
      int newest = in.readInt();
      int rows = (int) in.readQuantized(ROWS) + 1;
      int width = (int) in.readQuantized(WIDTH) + 1;
      batch.start(tenure, newest, width);
      batch.rows = rows;
      for (int i = 0; i < width; i++) {
        batch.values[i] = in.readBoolean() ? in.readLong() : 0;
      }
      batch.bits.restart();
      batch.columns.read(in, batch.values, rows, width);
    }
  }
}
