package dev.ghostline.internal.crypto;

import static org.assertj.core.api.Assertions.assertThat;

import com.southernstorm.noise.protocol.CipherStatePair;
import com.southernstorm.noise.protocol.HandshakeState;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both roles against an independent implementation, noise-java. */
class NoiseInteropTest {
  private final Random random = new Random(1);
  private final byte[] prologue = bytes(9);
  private final byte[] buffer = new byte[2048];

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 700})
  void weInitiate(int payloadLength) throws GeneralSecurityException {
    byte[] hello = bytes(payloadLength);
    byte[] welcome = bytes(payloadLength);
    HandshakeState peer = peer(HandshakeState.RESPONDER);
    NoiseInitiator initiator = new NoiseInitiator(prologue, key());

    assertThat(read(peer, initiator.firstMessage(hello))).isEqualTo(hello);
    NoiseResult result = initiator.readSecondMessage(write(peer, welcome));

    byte[] peerKey = new byte[32];
    peer.getLocalKeyPair().getPublicKey(peerKey, 0);
    assertThat(result.remoteStaticKey()).isEqualTo(peerKey);
    assertThat(result.payload()).isEqualTo(welcome);
    exchangePackets(result, peer);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 700})
  void weRespond(int payloadLength) throws GeneralSecurityException {
    byte[] hello = bytes(payloadLength);
    byte[] welcome = bytes(payloadLength);
    HandshakeState peer = peer(HandshakeState.INITIATOR);
    X25519Key staticKey = key();

    NoiseResponder.Reply reply =
        NoiseResponder.respond(prologue, staticKey, key(), write(peer, hello), welcome);
    assertThat(read(peer, reply.message())).isEqualTo(welcome);

    byte[] seenKey = new byte[32];
    peer.getRemotePublicKey().getPublicKey(seenKey, 0);
    assertThat(seenKey).isEqualTo(staticKey.publicKey());
    assertThat(reply.result().payload()).isEqualTo(hello);
    exchangePackets(reply.result(), peer);
  }

  private void exchangePackets(NoiseResult ours, HandshakeState peer)
      throws GeneralSecurityException {
    assertThat(ours.handshakeHash()).isEqualTo(peer.getHandshakeHash());
    CipherStatePair theirs = peer.split();
    PacketCipher sender = PacketCipher.aesGcm(ours.sendKey());
    PacketCipher receiver = PacketCipher.aesGcm(ours.receiveKey());
    for (long nonce : new long[] {5, 0, 256, 1L << 32, 0x0102_0304_0506_0708L, 3}) {
      byte[] header = bytes(1 + random.nextInt(20));
      byte[] body = bytes(random.nextInt(1200));
      byte[] packet = SymmetricState.concat(header, body);
      byte[] datagram = new byte[2048];

      int length = sender.seal(nonce, packet, header.length, packet.length, datagram);
      theirs.getReceiver().setNonce(nonce);
      int opened =
          theirs
              .getReceiver()
              .decryptWithAd(header, datagram, header.length, buffer, 0, length - header.length);
      assertThat(Arrays.copyOf(buffer, opened)).isEqualTo(body);

      theirs.getSender().setNonce(nonce);
      length =
          header.length
              + theirs
                  .getSender()
                  .encryptWithAd(header, body, 0, datagram, header.length, body.length);
      opened = receiver.open(nonce, datagram, header.length, length, buffer);
      assertThat(Arrays.copyOf(buffer, opened)).isEqualTo(body);
    }
  }

  private HandshakeState peer(int role) throws GeneralSecurityException {
    HandshakeState peer = new HandshakeState("Noise_NX_25519_AESGCM_SHA256", role);
    peer.setPrologue(prologue, 0, prologue.length);
    if (peer.needsLocalKeyPair()) {
      peer.getLocalKeyPair().generateKeyPair();
    }
    peer.start();
    return peer;
  }

  private byte[] write(HandshakeState peer, byte[] payload) throws GeneralSecurityException {
    return Arrays.copyOf(buffer, peer.writeMessage(buffer, 0, payload, 0, payload.length));
  }

  private byte[] read(HandshakeState peer, byte[] message) throws GeneralSecurityException {
    return Arrays.copyOf(buffer, peer.readMessage(message, 0, message.length, buffer, 0));
  }

  private X25519Key key() {
    return X25519Key.fromPrivate(bytes(32));
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }
}
