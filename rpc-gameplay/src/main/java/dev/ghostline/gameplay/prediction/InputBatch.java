package dev.ghostline.gameplay.prediction;

import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;

/**
 * An owner's latest inputs, newest first. A row is a packed input and then its view time.
 *
 * <pre>
 * tenure, newest sequence, rows, width
 * row ...    for each value: 0 | 1 difference from the row before, or from zero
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

  /** Two numbers of any size, and two small ones. */
  private static final int HEADER_BYTES = 12;

  long[] values = {};
  int tenure;
  int newest;
  int rows;
  int width;
  private int bits;

  InputBatch() {}

  void start(int tenure, int newest, int width) {
    this.tenure = tenure;
    this.newest = newest;
    this.width = width;
    rows = 0;
    bits = 0;
    if (values.length < MOST_ROWS * width) {
      values = new long[MOST_ROWS * width];
    }
  }

  /** Adds the next older row, unless the batch would then take more than that many bytes. */
  boolean add(long[] from, int offset, int mostBytes) {
    if (rows == MOST_ROWS) {
      return false;
    }
    System.arraycopy(from, offset, values, rows * width, width);
    for (int i = rows * width; i < (rows + 1) * width; i++) {
      long difference = values[i] - above(i);
      int signedBits = Long.SIZE + 1 - Long.numberOfLeadingZeros(Math.abs(difference));
      bits += difference == 0 ? 1 : 1 + (signedBits + 6) / 7 * Byte.SIZE;
    }
    if (bits > (mostBytes - HEADER_BYTES) * Byte.SIZE) {
      return false;
    }
    rows++;
    return true;
  }

  private long above(int index) {
    return index < width ? 0 : values[index - width];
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
      out.writeInt(batch.rows);
      out.writeInt(batch.width);
      for (int i = 0; i < batch.rows * batch.width; i++) {
        long difference = batch.values[i] - batch.above(i);
        out.writeBoolean(difference != 0);
        if (difference != 0) {
          out.writeLong(difference);
        }
      }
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
      int rows = in.readInt();
      int width = in.readInt();
      if (rows < 1 || rows > MOST_ROWS || width < 1 || width > MOST_VALUES + 1) {
        throw new IllegalArgumentException("A batch cannot have " + rows + " rows of " + width);
      }
      batch.start(tenure, newest, width);
      batch.rows = rows;
      for (int i = 0; i < rows * width; i++) {
        batch.values[i] = batch.above(i) + (in.readBoolean() ? in.readLong() : 0);
      }
    }
  }
}
