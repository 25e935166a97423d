package dev.ghostline.archive.internal.replay.format;

import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.io.BitReader;

/** Reads the frames of a replay one by one, and holds no more than one block and one world. */
public final class FrameCursor {
  /** The time of the next frame while none has been found. */
  public static final long NONE = Long.MAX_VALUE;

  private final ReplayIndex index;
  private FrameDecoder decoder;
  private long offset;
  private long blockMicros;
  private boolean knowsNext;

  public FrameCursor(ReplayIndex index) {
    this.index = index;
    decoder = new FrameDecoder(index.catalog, index.memory.rest(), index.startMicros);
    offset = index.firstOffset;
  }

  /** The world at the frame last read. After a {@link #seek} it may be another object. */
  public ReplayState state() {
    return decoder.state;
  }

  /** By class, the bytes before compression of the frames that were read since the last jump. */
  public long[] bytesByClass() {
    return decoder.bytesByClass;
  }

  /** Nothing before this offset is needed to play on. */
  public long offset() {
    return offset;
  }

  /** The server time of the next frame that the index knows of, or {@link #NONE}. */
  public long nextMicros() {
    while (!knowsNext) {
      if (decoder.records.remaining() > 0) {
        decoder.readTime(blockMicros);
        knowsNext = true;
      } else if (offset < index.endOffset) {
        enterNextBlock();
      } else {
        return NONE;
      }
    }
    return decoder.micros;
  }

  private void enterNextBlock() {
    Block block = Block.read(index.source, offset);
    offset = block.end();
    if (block.kind() == Block.FRAMES) {
      load(block);
    } else if (block.kind() == Block.KEYFRAME) {
      decoder.resetTrends();
    }
  }

  private void load(Block block) {
    BitReader contents =
        new BitReader().wrap(block.readContents(index.source, index.memory), 0, block.bytes());
    decoder.records.take(contents, contents.readVar(block.bytes()) * Byte.SIZE);
    decoder.numbers.take(contents, contents.remaining());
    blockMicros = block.micros();
  }

  /** There must be one. */
  public void readFrame() {
    nextMicros();
    knowsNext = false;
    decoder.readFrame();
  }

  /** Goes to the end of the last frame at or before a time, by way of a keyframe if that helps. */
  public void seek(long micros) {
    long keyframe = index.keyframeBefore(micros);
    if (micros < decoder.state.micros || keyframe > offset) {
      jumpTo(keyframe);
    }
    while (nextMicros() <= micros) {
      readFrame();
    }
    decoder.state.endFrame();
  }

  private void jumpTo(long keyframe) {
    Block block = keyframe == index.firstOffset ? null : Block.read(index.source, keyframe);
    decoder =
        new FrameDecoder(
            index.catalog, index.memory.rest(), block == null ? index.startMicros : block.micros());
    knowsNext = false;
    offset = keyframe;
    if (block != null) {
      offset = block.end();
      load(block);
      decoder.readTime(blockMicros);
      decoder.readFrame();
      decoder.resetTrends();
    }
  }
}
