package dev.ghostline.sessions.internal.stun;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

/** The test vectors of RFC 5769, by its sections. */
class Rfc5769Test {
  private static final int SOFTWARE = 0x8022;
  private static final byte[] SHORT_TERM_KEY = "VOkJxbRl1RmTxUk/WvJxBt".getBytes(UTF_8);

  private static final byte[] REQUEST =
      hex(
          """
          00010058 2112a442 b7e7a701 bc34d686 fa87dfae 80220010 5354554e 20746573 7420636c
          69656e74 00240004 6e0001ff 80290008 932ff9b1 51263b36 00060009 6576746a 3a683676
          59202020 00080014 9aeaa70c bfd8cb56 781ef2b5 b2d3f249 c1b571a2 80280004 e57a3bcf
          """);
  private static final byte[] IPV4_RESPONSE =
      hex(
          """
          0101003c 2112a442 b7e7a701 bc34d686 fa87dfae 8022000b 74657374 20766563 746f7220
          00200008 0001a147 e112a643 00080014 2b91f599 fd9e90c3 8c7489f9 2af9ba53 f06be7d7
          80280004 c07d4c96
          """);
  private static final byte[] IPV6_RESPONSE =
      hex(
          """
          01010048 2112a442 b7e7a701 bc34d686 fa87dfae 8022000b 74657374 20766563 746f7220
          00200014 0002a147 0113a9fa a5d3f179 bc25f4b5 bed2b9d9 00080014 a382954e 4be67bf1
          1784c97c 8292c275 bfe3ed41 80280004 c8fb0b4c
          """);
  private static final byte[] LONG_TERM_REQUEST =
      hex(
          """
          00010060 2112a442 78ad3433 c6ad72c0 29da412e 00060012 e3839ee3 8388e383 aae38383
          e382afe3 82b90000 0015001c 662f2f34 39396b39 35346436 4f4c3334 6f4c3946 53547679
          36347341 0014000b 6578616d 706c652e 6f726700 00080014 f6702465 6dd64a3e 02b8e071
          2e85c9a2 8ca89666
          """);

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replaceAll("\\s", ""));
  }

  private static StunMessage parse(byte[] bytes) {
    return StunMessage.parse(bytes, bytes.length);
  }

  @Test
  void section21ARequest() {
    StunMessage request = parse(REQUEST);
    assertThat(request.is(Stun.BINDING, Stun.REQUEST)).isTrue();
    assertThat(request.text(SOFTWARE)).isEqualTo("STUN test client");
    assertThat(request.text(Stun.USERNAME)).isEqualTo("evtj:h6vY");
    assertThat(request.isSignedWith(SHORT_TERM_KEY)).isTrue();
    assertThat(request.isSignedWith("another".getBytes(UTF_8))).isFalse();
  }

  @Test
  void section22AnIpv4Response() {
    checkResponse(IPV4_RESPONSE, new InetSocketAddress("192.0.2.1", 32_853));
  }

  @Test
  void section23AnIpv6Response() {
    checkResponse(
        IPV6_RESPONSE, new InetSocketAddress("2001:db8:1234:5678:11:2233:4455:6677", 32_853));
  }

  private static void checkResponse(byte[] vector, InetSocketAddress mapped) {
    StunMessage response = parse(vector);
    assertThat(response.is(Stun.BINDING, Stun.SUCCESS)).isTrue();
    assertThat(response.text(SOFTWARE)).isEqualTo("test vector");
    assertThat(response.address(Stun.XOR_MAPPED_ADDRESS)).isEqualTo(mapped);
    assertThat(response.isSignedWith(SHORT_TERM_KEY)).isTrue();
    assertThat(
            parse(StunWriter.answerBinding(REQUEST, REQUEST.length, mapped))
                .value(Stun.XOR_MAPPED_ADDRESS))
        .isEqualTo(response.value(Stun.XOR_MAPPED_ADDRESS));
  }

  @Test
  void section24ALongTermRequestIsReadAndWrittenToTheByte() {
    byte[] key = Stun.longTermKey("マトリックス", "example.org", "TheMatrIX");
    assertThat(parse(LONG_TERM_REQUEST).isSignedWith(key)).isTrue();
    assertThat(
            new StunWriter(Stun.BINDING, Stun.REQUEST, hex("78ad3433 c6ad72c0 29da412e"))
                .put(Stun.USERNAME, "マトリックス")
                .put(Stun.NONCE, "f//499k954d6OL34oL9FSTvy64sA")
                .put(Stun.REALM, "example.org")
                .signedWith(key))
        .isEqualTo(LONG_TERM_REQUEST);
  }

  @Test
  void noFlippedBitBeforeTheFingerprintAndNoCutPasses() {
    for (int bit = 0; bit < (REQUEST.length - 8) * 8; bit++) {
      byte[] damaged = REQUEST.clone();
      damaged[bit / 8] ^= (byte) (1 << bit % 8);
      StunMessage message = parse(damaged);
      assertThat(message == null || !message.isSignedWith(SHORT_TERM_KEY))
          .as("bit " + bit)
          .isTrue();
    }
    for (int length = 0; length < REQUEST.length; length++) {
      assertThat(parse(Arrays.copyOf(REQUEST, length))).isNull();
    }
    byte[] falseFingerprint = REQUEST.clone();
    falseFingerprint[REQUEST.length - 1]++;
    assertThat(parse(falseFingerprint)).isNull();
  }

  @Test
  void whatFollowsTheSignatureIsIgnored() {
    StunWriter writer = new StunWriter(Stun.BINDING, Stun.SUCCESS, new byte[12]);
    var unused = writer.signedWith(SHORT_TERM_KEY);
    StunMessage extended = parse(writer.put(Stun.USERNAME, "added").toBytes());
    assertThat(extended.isSignedWith(SHORT_TERM_KEY)).isTrue();
    assertThat(extended.text(Stun.USERNAME)).isNull();
  }
}
