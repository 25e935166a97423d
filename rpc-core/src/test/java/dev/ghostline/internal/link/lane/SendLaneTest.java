package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.randomBytes;
import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.link.Fixtures.writerOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.net.Transport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A {@link SendLane} that writes to a {@link ReceiveLane}. */
class SendLaneTest {
  private static final int MOST_BYTES = 3000;

  @SuppressWarnings("ArrayRecordComponent") // Never compared with equals.
  private record Sent(int tag, long target, long after, byte[] body) {}

  private record Packet(BitReader chunks, SentPacket record) {}

  @ParameterizedTest
  @CsvSource({"0, 0", "0, 0.5", "7, 0.1", "1, 0.9"})
  void messagesArriveOnceAndInOrderThroughLossReorderingAndRepeats(int number, double loss) {
    Random random = new Random(number);
    SendLane sender = new SendLane(number);
    ReceiveLane receiver = new ReceiveLane(number);
    BodyPool pool = new BodyPool();
    ArrayDeque<Sent> expected = new ArrayDeque<>();
    Set<Long> boundaries = new HashSet<>(Set.of(0L));
    for (int i = 0; i < 300; i++) {
      Sent sent =
          new Sent(
              random.nextBoolean() ? 0 : Integer.MAX_VALUE,
              random.nextBoolean() ? 0 : -1,
              number == 0 ? 0 : random.nextLong(1L << 53),
              randomBytes(random, random.nextInt(i % 10 == 0 ? MOST_BYTES : 5)));
      Envelope envelope = new Envelope().set(number, sent.tag(), sent.target(), null);
      envelope.after = sent.after();
      PooledBody shared = pool.copyOf(writerOf(sent.body()), true);
      sender.write(envelope, sent.body(), sent.body().length, random.nextBoolean() ? shared : null);
      shared.release();
      expected.add(sent);
      boundaries.add(sender.written());
    }

    List<Packet> inFlight = new ArrayList<>();
    long admitted = 0;
    for (int step = 0; step < 100_000 && sender.acknowledged() < sender.written(); step++) {
      int credit = random.nextInt(-10, step % 20 == 0 ? 2 * MOST_BYTES : 30);
      long taken = sender.admit(credit);
      admitted += taken;
      assertThat(taken).isBetween(0L, Math.max(0L, credit));
      assertThat(boundaries.contains(admitted)).as("admits whole messages").isTrue();

      BitWriter out = new BitWriter();
      SentPacket record = new SentPacket();
      int limitBits = random.nextInt(8 * Transport.MAX_DATAGRAM / (1 + step % 8));
      if (sender.writeChunks(out, limitBits, record) >= 0) {
        inFlight.add(new Packet(readerOf(out), record));
      }
      assertThat(out.bitLength()).isLessThanOrEqualTo(limitBits);
      assertThat(sender.sent()).isLessThanOrEqualTo(admitted);

      while (!inFlight.isEmpty() && random.nextInt(3) == 0) {
        Packet packet = inFlight.remove(random.nextInt(inFlight.size()));
        boolean arrives = random.nextDouble() >= loss;
        if (arrives) {
          deliver(packet.chunks(), receiver, expected);
        }
        report(packet.record(), sender, arrives && random.nextDouble() >= loss / 2);
      }
    }
    assertThat(expected).isEmpty();
    assertThat(receiver.consumed()).isEqualTo(sender.written());
    assertThat(sender.hasChunk()).isFalse();
    assertThat(sender.ownBytes() + pool.reliableBytes()).isZero();
  }

  @Test
  void aPacketHoldsNoMoreChunksThanItsReaderTakes() {
    SendLane sender = new SendLane(0);
    sender.write(new Envelope(), new byte[200], 200, null);
    sender.admit(Long.MAX_VALUE);
    sender.writeChunks(new BitWriter(), 10_000, new SentPacket());
    for (int offset = 0; offset < 200; offset += 2) {
      sender.onLost(offset, offset + 1);
    }
    SentPacket record = new SentPacket();
    sender.writeChunks(new BitWriter(), 10_000, record);
    assertThat(record.chunks.size() / 3).isEqualTo(Wire.MOST_CHUNKS);
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 31, 1L << 32})
  void aChunkFarIntoTheStreamNamesItsWholeOffset(long offset) {
    SendLane sender = new SendLane(0);
    PooledBody filler = new BodyPool().copyOf(writerOf(new byte[1 << 20]), true);
    while (sender.written() < offset) {
      sender.write(new Envelope(), filler.array(), filler.length(), filler);
    }
    long start = sender.written();
    sender.write(new Envelope(), new byte[] {42}, 1, null);
    sender.onArrived(0, start);
    sender.onLost(start, start + 2);

    BitWriter out = new BitWriter();
    assertThat(sender.writeChunks(out, 10_000, new SentPacket())).isEqualTo(start + 2);
    BitReader in = readerOf(out);
    in.skip(Wire.SECTION_BITS + Wire.LANE_BITS);
    assertThat(in.readCounter()).isEqualTo(start);
    assertThat(out.array()[out.byteLength() - 1]).isEqualTo((byte) 42);
    assertThat(filler.holders).isEqualTo(1);
  }

  private static void deliver(BitReader in, ReceiveLane receiver, ArrayDeque<Sent> expected) {
    while (in.remaining() > 0) {
      in.skip(Wire.SECTION_BITS + Wire.LANE_BITS);
      long offset = in.readCounter();
      int length = in.readInt(Wire.CHUNK_LENGTH_BITS);
      in.alignToByte();
      assertThat(receiver.put(offset, in.readBytes(length), 0, length)).isTrue();
    }
    for (Message message; (message = receiver.peek(MOST_BYTES)) != null; receiver.consume()) {
      Sent sent = expected.removeFirst();
      assertThat(new long[] {message.tag, message.target, message.after})
          .containsExactly(sent.tag(), sent.target(), sent.after());
      assertThat(message.body.readBytes(message.length)).isEqualTo(sent.body());
    }
  }

  private static void report(SentPacket record, SendLane sender, boolean acknowledged) {
    for (int i = 0; i < record.chunks.size(); i += 3) {
      if (acknowledged) {
        sender.onArrived(record.chunks.getLong(i + 1), record.chunks.getLong(i + 2));
      } else {
        sender.onLost(record.chunks.getLong(i + 1), record.chunks.getLong(i + 2));
      }
    }
  }
}
