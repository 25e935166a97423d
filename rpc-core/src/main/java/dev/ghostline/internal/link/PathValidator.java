package dev.ghostline.internal.link;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.packet.Session;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.util.Nanos;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.security.SecureRandom;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Follows a client to a new address, once the client has proven that it receives there. Until then
 * the new address gets only challenges, and never more bytes than came from it.
 *
 * <pre>
 * PATH = answer:1 | token:64
 * </pre>
 */
public final class PathValidator {
  private static final long RETRY = 100 * Nanos.MILLISECOND;
  private static final int PACKET_BYTES = Wire.HEADER_BYTES + 9;

  /**
   * Two, so that an eavesdropper who races copies of packets from elsewhere cannot crowd out the
   * client.
   */
  private final Candidate[] candidates = {new Candidate(), new Candidate()};

  private final Port port;
  private final Link link;
  private final SecureRandom random;

  private static final class Candidate {
    @Nullable SocketAddress address;
    long token;
    long heardAt = Nanos.LONG_AGO;
    long challengedAt;
    int credit;
  }

  public PathValidator(Port port, Link link, SecureRandom random) {
    this.port = port;
    this.link = link;
    this.random = random;
  }

  /** Takes an authentic datagram that came from another address than the connection's. */
  public void onStranger(SocketAddress sender, int bytes, long now, BitWriter scratch) {
    Candidate candidate = find(sender);
    if (candidate == null) {
      candidate = candidates[candidates[0].heardAt <= candidates[1].heardAt ? 0 : 1];
      candidate.address = sender;
      candidate.token = random.nextLong();
      candidate.challengedAt = Nanos.LONG_AGO;
      candidate.credit = 0;
    }
    candidate.heardAt = now;
    int size = PACKET_BYTES + link.session().tagBytes();
    candidate.credit = Math.min(size, candidate.credit + bytes);
    if (candidate.credit == size && now - candidate.challengedAt >= RETRY) {
      candidate.credit = 0;
      candidate.challengedAt = now;
      port.send(link.session(), write(scratch, false, candidate.token), sender);
    }
  }

  /** Takes a client's answer, and moves the connection to its sender if it is right. */
  public void onAnswer(BitReader in, SocketAddress sender, long arrival) {
    MalformedException.check(in.readBit(), "a client sent a path challenge");
    long token = in.read(Long.SIZE);
    Candidate candidate = find(sender);
    if (candidate == null || candidate.token != token) {
      return;
    }
    if (!(RoutedAddress.plain(sender) instanceof InetSocketAddress to
        && RoutedAddress.plain(link.session().peer()) instanceof InetSocketAddress from
        && Objects.equals(to.getAddress(), from.getAddress()))) {
      link.onNewPath(Math.max(link.roundTrip().minimum(), arrival - candidate.challengedAt));
    }
    link.session().moveTo(sender);
    candidate.address = null;
    candidate.heardAt = Nanos.LONG_AGO;
  }

  /** Answers a server's challenge. */
  public static void answer(BitReader in, Port port, Session session, BitWriter scratch) {
    MalformedException.check(!in.readBit(), "a server sent a path answer");
    port.send(session, write(scratch, true, in.read(Long.SIZE)), session.peer());
  }

  private @Nullable Candidate find(SocketAddress address) {
    for (Candidate candidate : candidates) {
      if (address.equals(candidate.address)) {
        return candidate;
      }
    }
    return null;
  }

  private static BitWriter write(BitWriter packet, boolean answer, long token) {
    Session.begin(packet, Wire.PATH).writeBit(answer);
    packet.write(token, Long.SIZE);
    return packet;
  }
}
