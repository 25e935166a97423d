package dev.ghostline.archive.internal.replay.stream;

import dev.ghostline.archive.internal.replay.format.ReplayEncoder;
import dev.ghostline.archive.internal.replay.record.TapeReader;
import dev.ghostline.archive.internal.replay.record.View;
import dev.ghostline.archive.internal.replay.record.ViewFilter;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one clip or live view from a {@link TapeRing}, a little in each tick, as its line takes it.
 */
final class Feed {
  private final TapeRing ring;
  private final ViewFilter filter;
  private final long fromMicros;
  private final long toMicros;
  private final Spool spool;
  private final ReplayEncoder encoder;
  private @Nullable TapeReader reader;

  /** The tape that the reader has last read. */
  private TapeRing.@Nullable Link place;

  private boolean isCut;

  Feed(TapeRing ring, ViewFilter filter, long fromMicros, long toMicros) {
    this.ring = ring;
    this.filter = filter;
    this.fromMicros = fromMicros;
    this.toMicros = toMicros;
    spool = new Spool();
    encoder = ReplayEncoder.forStream(spool::add);
  }

  Spool spool() {
    return spool;
  }

  void setView(View view) {
    filter.setView(view);
  }

  /** Whether the ring has moved on past it. */
  boolean isLost() {
    return !isCut && place != null && place.isCutOff;
  }

  /**
   * Encodes the tapes up to a time, until it has read about so many bytes of them.
   *
   * @return the bytes that it read
   */
  long cut(long untilMicros, long budgetBytes) {
    long readBytes = 0;
    while (!isCut && !isLost() && readBytes < budgetBytes) {
      TapeRing.Link next = place == null ? ring.oldest() : place.next;
      if (next == null || next.tape.micros() > untilMicros) {
        break;
      }
      if (next.tape.micros() > toMicros && encoder.hasStarted()) {
        stop();
      } else {
        read(next);
        readBytes += next.tape.weightBytes();
      }
    }
    return readBytes;
  }

  private void read(TapeRing.Link link) {
    reader = reader != null ? reader : new TapeReader(ring.copyOfBase());
    place = link;
    if (link.tape.micros() < fromMicros) {
      reader.skip(link.tape);
    } else {
      reader.read(link.tape);
      filter.copyFrame(reader.state);
      encoder.write(filter.out);
    }
  }

  /** Cuts no more. What has been encoded is still sent. */
  void stop() {
    if (!isCut) {
      isCut = true;
      encoder.flush();
      encoder.close();
      spool.close();
      reader = null;
      place = null;
    }
  }
}
