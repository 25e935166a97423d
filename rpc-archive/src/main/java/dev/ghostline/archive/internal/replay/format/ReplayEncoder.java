package dev.ghostline.archive.internal.replay.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.Happening;
import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.io.BitWriter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/**
 * Turns the frames of a {@link ReplayState} into the blocks of a replay, and hands on each whole.
 */
public final class ReplayEncoder implements AutoCloseable {
  public static final int MOST_MARK_BYTES = 256;

  /** A block ends here at the latest, so that a reader needs little memory for one. */
  private static final int FULL_BYTES = 256 << 10;

  /** A seek decodes up to this much, which takes less time than playing it. */
  private static final long KEYFRAME_MICROS = 5_000_000;

  /** But a large world that hardly changes is not written again and again. */
  private static final int FRAMES_PER_KEYFRAME_BYTE = 2;

  private final Consumer<byte[]> out;
  private final String description;
  private final long blockMicros;
  private final boolean seekable;
  private final Deflater deflater;
  private final BitWriter stored = new BitWriter();
  private final byte[] scratch = new byte[4096];
  private @Nullable FrameEncoder frames;
  private long offset;
  private long flushedMicros;
  private long keyframeMicros;
  private long bytesUntilKeyframe;

  private ReplayEncoder(
      Consumer<byte[]> out, String description, long blockMicros, boolean seekable) {
    this.out = out;
    this.description = description;
    this.blockMicros = blockMicros;
    this.seekable = seekable;
    deflater =
        new Deflater(
            seekable ? Deflater.DEFAULT_COMPRESSION : Deflater.BEST_SPEED, /* nowrap= */ true);
  }

  /** With keyframes, and a block every half second, which is all that a crash can cost. */
  public static ReplayEncoder forFile(Catalog catalog, Consumer<byte[]> out) {
    return new ReplayEncoder(out, DescriptionWriter.write(catalog.description), 500_000, true);
  }

  /** For a client that has been sent the description: no keyframes, and twenty blocks a second. */
  public static ReplayEncoder forStream(Consumer<byte[]> out) {
    return new ReplayEncoder(out, "", 45_000, false);
  }

  public boolean hasStarted() {
    return frames != null;
  }

  /** Takes the frame that a state is in, and ends it. */
  public void write(ReplayState state) {
    boolean isFirst = frames == null;
    FrameEncoder encoder = start(state.micros);
    encoder.beginFrame(state.micros);
    encoder.writeChanges(state);
    if (isFirst) {
      writeFirstHappenings(state, encoder);
    } else {
      encoder.writeHappenings(state, state.happenings);
    }
    encoder.endFrame();
    state.endFrame();
    if (isFirst
        || encoder.micros - flushedMicros >= blockMicros
        || encoder.byteLength() >= FULL_BYTES) {
      flush();
      keyframeIfDue(state, encoder);
    }
  }

  /**
   * The placed actors that were gone already belong to the start. All else gets a frame of its own,
   * or a seek to the start would pass it.
   */
  private static void writeFirstHappenings(ReplayState state, FrameEncoder encoder) {
    Predicate<Happening> wasGone =
        each -> each instanceof Happening.End end && state.part(end.id()) == null;
    encoder.writeHappenings(state, state.happenings.stream().filter(wasGone).toList());
    List<Happening> rest = state.happenings.stream().filter(wasGone.negate()).toList();
    if (!rest.isEmpty()) {
      encoder.endFrame();
      encoder.beginFrame(state.micros + 1);
      encoder.writeHappenings(state, rest);
    }
  }

  private FrameEncoder start(long micros) {
    if (frames == null) {
      frames = new FrameEncoder(micros);
      keyframeMicros = micros;
      offset = Block.PREAMBLE_BYTES;
      out.accept(
          ByteBuffer.allocate(Block.PREAMBLE_BYTES)
              .put(Block.MAGIC.getBytes(US_ASCII))
              .putInt(Block.FORMAT)
              .array());
      writeBlock(Block.HEAD, micros, textOf(description));
    }
    return frames;
  }

  private void keyframeIfDue(ReplayState state, FrameEncoder encoder) {
    if (seekable && encoder.micros - keyframeMicros >= KEYFRAME_MICROS && bytesUntilKeyframe <= 0) {
      FrameEncoder whole = new FrameEncoder(encoder.micros);
      whole.beginFrame(encoder.micros);
      whole.writeWhole(state);
      whole.endFrame();
      keyframeMicros = encoder.micros;
      bytesUntilKeyframe = (long) FRAMES_PER_KEYFRAME_BYTE * whole.byteLength();
      writeFrames(Block.KEYFRAME, whole);
      encoder.resetTrends();
    }
  }

  /** Dates it to the last frame. */
  public void mark(String name) {
    writeBlock(Block.MARK, start(0).micros, textOf(name));
  }

  /** Hands on the frames that still wait for their block to fill. */
  public void flush() {
    if (frames != null && frames.byteLength() > 0) {
      flushedMicros = frames.micros;
      bytesUntilKeyframe -= frames.byteLength();
      writeFrames(Block.FRAMES, frames);
    }
  }

  /** Says that the replay is whole. */
  public void finish() {
    flush();
    writeBlock(Block.END, start(0).micros, new BitWriter());
  }

  private static BitWriter textOf(String text) {
    BitWriter written = new BitWriter();
    byte[] bytes = text.getBytes(UTF_8);
    written.writeBytes(bytes, 0, bytes.length);
    return written;
  }

  private void writeFrames(int kind, FrameEncoder encoder) {
    BitWriter length = new BitWriter(Long.BYTES);
    length.writeVar(encoder.records.byteLength());
    writeBlock(kind, encoder.micros, length, encoder.records, encoder.numbers);
    encoder.records.clearAndShrink();
    encoder.numbers.clearAndShrink();
  }

  private void writeBlock(int kind, long micros, BitWriter... pieces) {
    deflater.reset();
    int bytes = 0;
    for (int i = 0; i < pieces.length; i++) {
      bytes += pieces[i].byteLength();
      deflater.setInput(pieces[i].array(), 0, pieces[i].byteLength());
      if (i == pieces.length - 1) {
        deflater.finish();
      }
      // The last piece is unlike the others, and a flush gives it codes of its own.
      deflate(
          seekable && i == pieces.length - 2 ? Deflater.SYNC_FLUSH : Deflater.NO_FLUSH,
          i == pieces.length - 1);
    }
    if (Math.max(bytes, stored.byteLength()) > Block.MOST_BYTES) {
      throw new Refusal(
          "has a frame of " + bytes + " bytes, over the limit of " + Block.MOST_BYTES);
    }
    Block block = new Block(offset, kind, stored.byteLength(), bytes, micros);
    ByteBuffer whole = ByteBuffer.allocate((int) (block.end() - offset));
    whole.put(block.header());
    whole.put(stored.array(), 0, stored.byteLength());
    whole.putInt(Block.checksum(stored.array(), 0, stored.byteLength()));
    stored.clearAndShrink();
    offset = block.end();
    out.accept(whole.array());
  }

  private void deflate(int flush, boolean toTheEnd) {
    int length;
    do {
      length = deflater.deflate(scratch, 0, scratch.length, flush);
      stored.writeBytes(scratch, 0, length);
    } while (toTheEnd ? !deflater.finished() : length == scratch.length || !deflater.needsInput());
  }

  @Override
  public void close() {
    deflater.end();
  }
}
