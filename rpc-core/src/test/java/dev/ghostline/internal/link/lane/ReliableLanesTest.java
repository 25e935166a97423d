package dev.ghostline.internal.link.lane;

import static dev.ghostline.internal.link.Fixtures.methodNamed;
import static dev.ghostline.internal.link.Fixtures.readerOf;
import static dev.ghostline.internal.link.Fixtures.writerOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.IncomingPacket;
import dev.ghostline.internal.link.packet.SentPacket;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.net.DropCause;
import dev.ghostline.spi.RpcMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReliableLanesTest {
  private static final int WINDOW_BYTES = 16 * 1024;
  private static final int MOST_BYTES = WINDOW_BYTES / 2;
  private static final RpcMethod CALL = methodNamed("call");

  private final TotalBacklog total = new TotalBacklog();
  private final List<DropCause> drops = new ArrayList<>();
  private final ReliableLanes sender =
      new ReliableLanes(total, (method, cause) -> drops.add(cause));
  private final ReliableLanes receiver =
      new ReliableLanes(new TotalBacklog(), (method, cause) -> {});
  private final int[] handled = new int[Wire.LANES];
  private final Random random = new Random(1);

  ReliableLanesTest() {
    receiver.openWindow(WINDOW_BYTES);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.3})
  void allArrivesWithinTheWindowAndTheAccountsReturnToZero(double loss) {
    int[] written = new int[Wire.LANES];
    for (int step = 0; step < 600; step++) {
      int lane = random.nextInt(Wire.LANES);
      int length = step % 10 == 0 ? MOST_BYTES : random.nextInt(300);
      if (random.nextBoolean()) {
        multicast(lane, length, sender);
      } else {
        write(lane, length);
      }
      written[lane]++;
      if (step % 3 == 0) {
        exchange(loss);
      }
      if (step % 50 == 0) {
        handle();
        sender.shrink();
        receiver.shrink();
      }
      assertThat(total.bytes()).isGreaterThanOrEqualTo(sender.backlog());
    }
    for (int round = 0; round < 1000 && sender.backlog() > 0; round++) {
      exchange(loss);
      handle();
    }
    assertThat(handled).isEqualTo(written);
    assertThat(sender.backlog()).isZero();
    assertThat(total.bytes()).isZero();
    sender.discard();
    assertThat(drops).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 7, 8192", "7, 1, 8192", "1, 2, 200", "2, 1, 0"})
  void aBusyLaneDoesNotTakeAllCreditFromAnother(int busy, int other, int length) {
    for (int i = 0; i < 10_000; i++) {
      write(busy, 100);
    }
    exchange(0);
    write(other, length);
    for (int round = 0; round < 4; round++) {
      handle();
      exchange(0);
    }
    handle();
    assertThat(handled[other]).isEqualTo(1);
    assertThat(handled[busy]).isBetween(200, 2000);
  }

  @Test
  void smallMessagesPassALargeOneThatWaitsForCredit() {
    write(1, MOST_BYTES);
    write(1, MOST_BYTES);
    for (int round = 0; round < 5; round++) {
      write(2, 10);
      exchange(0);
    }
    handle();
    assertThat(handled).startsWith(0, 1, 5);
  }

  @Test
  void laneZeroGetsCreditFirstAndKeepsAReserve() {
    write(1, 4000);
    write(1, 4000);
    sender.admit();
    write(0, 900);
    sender.admit();
    assertThat(sender.mainHasChunk()).isTrue();

    write(0, MOST_BYTES);
    write(2, 1);
    exchange(0);
    handle();
    assertThat(handled).startsWith(1, 1, 0);
  }

  @Test
  void aSharedBodyIsCountedOnceAndFreedWithItsLastConnection() {
    ReliableLanes second = new ReliableLanes(total, (method, cause) -> drops.add(cause));
    multicast(0, 5000, sender, second);
    assertThat(second.backlog()).isEqualTo(5004);
    assertThat(total.bytes()).isEqualTo(5008);
    exchange(0);
    assertThat(total.bytes()).isEqualTo(5004);
    second.discard();
    assertThat(total.bytes()).isZero();
    assertThat(drops).containsExactly(DropCause.UNDELIVERED);
  }

  @Test
  void nothingThatComesAfterADiscardChangesTheAccounts() {
    write(0, 100);
    sender.admit();
    SentPacket inFlight = new SentPacket();
    sender.writeMain(new BitWriter(), 8000, inFlight);
    sender.discard();

    sender.discard();
    sender.onFate(inFlight, true);
    sender.onFate(inFlight, false);
    sender.addBacklog(5);
    write(3, 100);

    assertThat(total.bytes()).isZero();
    assertThat(sender.backlog()).isZero();
    assertThat(sender.mainHasChunk()).isFalse();
    assertThat(sender.isMarkAcknowledged()).isFalse();
    assertThat(drops).containsExactly(DropCause.UNDELIVERED, DropCause.UNDELIVERED);
  }

  @Test
  void aMarkWaitsForEveryLaneAndForNothingWrittenLater() {
    write(5, 10);
    sender.mark();
    assertThat(sender.isMarkAcknowledged()).isFalse();
    exchange(0);
    write(5, 10);
    write(7, 10);
    assertThat(sender.isMarkAcknowledged()).isTrue();
    sender.discard();
    assertThat(sender.isMarkAcknowledged()).isTrue();
  }

  @Test
  void onlyTheLossOfTheNewestCreditIsAnnouncedAgain() {
    SentPacket older = new SentPacket();
    older.credit = receiver.announceCredit();
    receiver.openWindow(256 << 20);
    SentPacket newer = new SentPacket();
    newer.credit = receiver.announceCredit();
    receiver.onFate(older, false);
    assertThat(receiver.owesCredit()).isFalse();
    receiver.onFate(newer, false);
    assertThat(receiver.owesCredit()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(longs = {WINDOW_BYTES / 2, 1L << 31, 1L << 32, (1L << 53) - 1})
  void theWindowBoundsAllLanesTogether(long offset) {
    receiveByte(1, WINDOW_BYTES / 2 - 1);
    receiveByte(2, WINDOW_BYTES / 2 - 1);
    assertThatThrownBy(() -> receiveByte(2, offset))
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining("flow control");
  }

  private void receiveByte(int lane, long offset) {
    BitWriter out = new BitWriter();
    out.write(lane, Wire.LANE_BITS);
    out.writeVar(offset);
    out.write(1, Wire.CHUNK_LENGTH_BITS);
    out.alignToByte();
    out.write(0, 8);
    receiver.readChunk(readerOf(out), new IncomingPacket());
  }

  private void write(int lane, int length) {
    sender.write(envelopeFor(lane), new byte[length], length, null);
  }

  private void multicast(int lane, int length, ReliableLanes... recipients) {
    PooledBody body = total.bodies.copyOf(writerOf(new byte[length]), true);
    for (ReliableLanes recipient : recipients) {
      recipient.write(envelopeFor(lane), body.array(), length, body);
    }
    body.release();
  }

  private static Envelope envelopeFor(int lane) {
    return new Envelope().set(lane, Message.FIRST_CALL, 1, CALL);
  }

  /** Sends all that credit allows, and then returns new credit. */
  private void exchange(double loss) {
    sender.admit();
    while (sender.mainHasChunk() || sender.extraHasChunk()) {
      BitWriter out = new BitWriter();
      SentPacket record = new SentPacket();
      sender.writeMain(out, 8000, record);
      sender.writeExtra(out, 8000, record);
      boolean arrives = random.nextDouble() >= loss;
      for (BitReader in = readerOf(out); arrives && in.remaining() > 0; ) {
        in.skip(Wire.SECTION_BITS);
        receiver.readChunk(in, new IncomingPacket());
      }
      sender.onFate(record, arrives);
    }
    returnCredit();
  }

  private void handle() {
    for (int number = 0; number < Wire.LANES; number++) {
      ReceiveLane lane = receiver.receiving(number);
      for (; lane != null && lane.peek(MOST_BYTES) != null; lane.consume()) {
        handled[number]++;
      }
    }
    returnCredit();
  }

  private void returnCredit() {
    if (receiver.owesCredit()) {
      sender.onCredit(receiver.announceCredit());
    }
  }
}
