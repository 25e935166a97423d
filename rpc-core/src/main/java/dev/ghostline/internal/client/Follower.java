package dev.ghostline.internal.client;

import dev.ghostline.internal.handshake.Invitation;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Goodbye;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerIdentity;
import dev.ghostline.net.Transport;
import java.io.UncheckedIOException;
import java.net.SocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the player to another server. Invited, it probes the target and reports the answer. When
 * the source then lets go, it names the target as the next server, and if that fails, the source.
 */
final class Follower {
  /** A probe costs a name's look-up and a key agreement, and goes wherever the server says. */
  private static final long PROBE_SPACING_NS = Nanos.SECOND;

  private final Transport transport;
  private final ClientSettings settings;
  private @Nullable Runnable nextProbe;
  private long probedAtNs = Nanos.LONG_AGO;
  private @Nullable Scout probe;
  private @Nullable DisconnectReason answer;
  private long invitationNumber;
  private @Nullable Route target;
  private @Nullable Route source;

  Follower(Transport transport, ClientSettings settings) {
    this.transport = transport;
    this.settings = settings;
  }

  void onInvited(Message message, SocketAddress from, @Nullable ServerIdentity itsKey) {
    Invitation invitation = Invitation.read(message.body);
    forget();
    invitationNumber = message.target;
    nextProbe = () -> startProbe(invitation, from, itsKey);
  }

  private void startProbe(
      Invitation invitation, SocketAddress from, @Nullable ServerIdentity itsKey) {
    Pass pass = new Pass(Pass.Step.PROBE, invitation.ticket(), "");
    if (settings.plaintext() != (invitation.key() == null)) {
      answer =
          new DisconnectReason(
              DisconnectReason.Kind.ENCRYPTION_MISMATCH, "only one of the servers has a key");
      return;
    }
    try {
      target =
          new Route(transport.resolveAll(invitation.addressFrom(from)), invitation.key(), pass);
      source = new Route(List.of(from), itsKey, pass);
      probe = new Scout(transport, target, settings);
    } catch (UncheckedIOException | IllegalArgumentException unreachable) {
      answer =
          new DisconnectReason(
              DisconnectReason.Kind.TIMEOUT, String.valueOf(unreachable.getMessage()));
    }
  }

  boolean offer(byte[] data, int length, SocketAddress sender) {
    return probe != null && probe.offer(data, length, sender);
  }

  void tick(ClientConnection connection, BitWriter scratch, long nowNs) {
    if (nextProbe != null && nowNs - probedAtNs >= PROBE_SPACING_NS) {
      probedAtNs = nowNs;
      nextProbe.run();
      nextProbe = null;
    }
    DisconnectReason heard = probe == null ? answer : probe.tick();
    if (heard != null) {
      probe = null;
      answer = null;
      connection
          .link
          .lanes()
          .write(Message.TRANSFER, invitationNumber, Goodbye.writeReason(scratch.clear(), heard));
    }
  }

  /** Where to go after a connection or a dial has ended; null if that is the end of the client. */
  @Nullable Route next(Route ended, boolean wasAdmitted, DisconnectReason reason) {
    if (wasAdmitted) {
      return target != null && probe == null && reason.kind() == DisconnectReason.Kind.TRANSFERRED
          ? target.with(Pass.Step.ARRIVE, "")
          : null;
    }
    return source != null && ended.is(Pass.Step.ARRIVE)
        ? source.with(Pass.Step.RETURN, reason.message())
        : null;
  }

  void forget() {
    if (probe != null) {
      probe.close();
    }
    nextProbe = null;
    probe = null;
    answer = null;
    target = null;
    source = null;
  }
}
