package dev.ghostline.internal.link;

import static dev.ghostline.internal.link.Fixtures.readerOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.net.Limits;
import dev.ghostline.net.Transport;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TermsTest {
  @Test
  void anyTwoLimitsLeadBothEndsToTheSameTerms() {
    Random random = new Random(1);
    for (int run = 0; run < 500; run++) {
      Limits serverLimits = extremeLimits(random);
      Limits clientLimits = extremeLimits(random);
      Terms server = Terms.ofServer(serverLimits);
      Terms client = Terms.ofClient(clientLimits);
      assertThat(overTheWire(server)).isEqualTo(server);
      assertThat(overTheWire(client)).isEqualTo(client);

      Terms onServer = server.agreeWith(client, false);
      Terms onClient = client.agreeWith(server, true);
      assertThat(onServer.toLimits(false)).isEqualTo(onClient.toLimits(true));
      assertThat(onClient.nesting()).isEqualTo(serverLimits.nesting());
      assertThat(onServer.datagramBytes())
          .isEqualTo(Math.min(serverLimits.datagramBytes(), clientLimits.datagramBytes()));
      assertThat(onServer.unreliableBytes() + Limits.DATAGRAM_OVERHEAD)
          .isLessThanOrEqualTo(onServer.datagramBytes());
      assertThat(onServer.receiveBytes()).isLessThanOrEqualTo(serverLimits.clientMessageBytes());
      assertThat(onClient.receiveBytes()).isLessThanOrEqualTo(clientLimits.serverMessageBytes());
      assertFits(
          onServer, Math.min(serverLimits.backlogBytes(), serverLimits.serverBacklogBytes()));
      assertFits(onClient, clientLimits.backlogBytes());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "0, 507",
    "0, 1473",
    "1, 15",
    "1, 349",
    "2, 1023",
    "2, 67108865",
    "3, 1023",
    "3, 67108865",
    "4, 2147483648",
    "5, 257",
    "6, -1"
  })
  void aValueJustOutOfRangeIsMalformed(int field, long value) {
    long[] values = {508, 348, 1024, 1024, 1, 2, 64, 0};
    assertThat(read(values).unreliableBytes()).isEqualTo(348);
    values[field] = value;
    assertThatThrownBy(() -> read(values)).isInstanceOf(MalformedException.class);
  }

  @Test
  void theFeaturesInForceAreThoseThatBothHave() {
    Terms server = read(new long[] {508, 348, 1024, 1024, 1, 2, 64, Long.MIN_VALUE | 0b0110});
    Terms client = read(new long[] {508, 348, 1024, 1024, 1, 2, 64, Long.MIN_VALUE | 0b1100});
    assertThat(overTheWire(server)).isEqualTo(server);
    assertThat(server.agreeWith(client, false).features()).isEqualTo(Long.MIN_VALUE | 0b0100);
    assertThat(client.agreeWith(server, true).features()).isEqualTo(Long.MIN_VALUE | 0b0100);
  }

  private static void assertFits(Terms terms, long backlogBytes) {
    assertThat(terms.sendBytes() + 2L * Message.ENVELOPE_BYTES)
        .isLessThanOrEqualTo(Terms.effectiveBacklog(backlogBytes));
  }

  /** Sets one size of a backlog or the messages' sizes, since a conflict would log a warning. */
  private static Limits extremeLimits(Random random) {
    Limits.Builder limits =
        Limits.builder()
            .datagramBytes(random.nextBoolean() ? Limits.MIN_DATAGRAM : Transport.MAX_DATAGRAM)
            .nesting(random.nextBoolean() ? 2 : 256)
            .collectionElements(random.nextBoolean() ? 1 : Integer.MAX_VALUE)
            .propagateBytesPerSecond(random.nextBoolean() ? 64 : Integer.MAX_VALUE);
    switch (random.nextInt(3)) {
      case 0 -> limits.backlogBytes(random.nextBoolean() ? 1024 : 1 << 30);
      case 1 -> limits.serverBacklogBytes(random.nextBoolean() ? 1024 : Long.MAX_VALUE);
      default ->
          limits
              .serverMessageBytes(random.nextBoolean() ? 1024 : 64 << 20)
              .clientMessageBytes(random.nextBoolean() ? 1024 : 64 << 20);
    }
    return limits.build();
  }

  private static Terms overTheWire(Terms terms) {
    BitWriter out = new BitWriter();
    terms.write(out);
    return Terms.read(readerOf(out));
  }

  private static Terms read(long[] values) {
    BitWriter out = new BitWriter();
    Arrays.stream(values).forEach(out::writeVar);
    return Terms.read(readerOf(out));
  }
}
