package dev.ghostline.archive.internal.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.internal.save.Custody;
import dev.ghostline.archive.internal.save.Save;
import dev.ghostline.archive.internal.save.SaveWriter;
import dev.ghostline.archive.internal.vault.Roll;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.internal.handshake.Invitation;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.server.Departure;
import dev.ghostline.internal.server.Gate;
import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerIdentity;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One move, at its source. Game thread. */
final class Emigration {
  private static final long POLL_NS = 250 * Nanos.MILLISECOND;

  private enum Stage {
    /** The player plays on. */
    ASKING,
    /** They have left, and their things are being saved and handed in. */
    FENCING,
    /** Their client is on its way. */
    WAITING,
    /** Only the client's return is still possible. */
    ENDED
  }

  final Ticket ticket;
  final CompletableFuture<Void> result = new CompletableFuture<>();
  private final Border border;
  private final Vault vault;
  private final Player player;
  private final Roll.Entry entry;
  private final String whereTo;
  private Stage stage = Stage.ASKING;
  private @Nullable Departure departure;
  private String reservation = "";
  private String whyNot = "its client did not arrive in time";
  private boolean mayReturn;
  private long deadlineNs;
  private long pollAtNs;

  /** Throws {@link IllegalArgumentException} if the player cannot move. */
  Emigration(Border border, Player player, InetSocketAddress target, @Nullable ServerIdentity key) {
    this.border = border;
    this.player = player;
    vault = border.vault;
    String identity = player.identity;
    require(identity != null, "they have no identity; give them one with Admission.withIdentity");
    require(
        Departure.isPossibleFor(player),
        "they are not connected, or play in the server's own process");
    require(
        border.leaving.values().stream()
            .noneMatch(move -> move.player == player && move.stage == Stage.ASKING),
        "they are being moved already");
    entry = border.roll.entryOf(requireNonNull(identity));
    border.roll.checkCapture(entry, player);
    ticket =
        new Ticket(
            border.seal.newId(),
            identity,
            Border.textOf(key),
            entry.custody().lineage(),
            entry.custody().hops() + 1);
    whereTo =
        Invitation.isWildcard(target)
            ? "port " + target.getPort() + " of this host"
            : PeerText.address(target);
    Invitation invitation =
        new Invitation(target.getHostString(), target.getPort(), key, ticket.seal(border.seal));
    require(
        invitation.ticket().length <= Pass.MOST_TICKET_BYTES
            && invitation.host().getBytes(UTF_8).length <= Invitation.MOST_HOST_BYTES,
        "their identity or the target's name is too long");
    deadlineNs = vault.nowNs() + Border.PATIENCE_NS;
    border.leaving.put(ticket.id(), this);
    vault.elsewhere(
        this::openClaim,
        opened -> invite(invitation),
        error -> stay("the claims cannot be reached: " + error));
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  /**
   * Only here is a claim made from nothing, and no ticket is out yet. So one that is lost stays
   * lost.
   */
  private byte @Nullable [] openClaim() throws IOException {
    border.claims.exchange(ticket.claimKey(), null, Border.bytes(Border.OPEN), Border.CLAIM_LIFE);
    return border.claims.exchange(ticket.parcelKey(), null, new byte[0], Border.TICKET_LIFE);
  }

  private void invite(Invitation invitation) {
    if (stage == Stage.ASKING && Departure.isPossibleFor(player)) {
      departure = new Departure(vault.server, player, invitation, this::onAnswer);
    } else {
      stay("they are no longer connected");
    }
  }

  private void stay(String reason) {
    if (stage == Stage.ASKING) {
      stage = Stage.ENDED;
      // Nothing is held under it, so it need not be kept for long.
      vault.elsewhere(
          () ->
              border.claims.exchange(
                  ticket.claimKey(),
                  Border.bytes(Border.OPEN),
                  Border.bytes(Border.SOURCE),
                  Border.TICKET_LIFE),
          closed -> {},
          error -> {});
      fail("stays", reason);
    }
  }

  private void fail(String outcome, String reason) {
    result.completeExceptionally(
        new ArchiveException(
            PeerText.escape(ticket.identity())
                + " did not move to "
                + whereTo
                + ", and "
                + outcome
                + ": "
                + reason));
  }

  private void onAnswer(DisconnectReason answer) {
    Departure way = requireNonNull(departure);
    String promised =
        answer.kind() == DisconnectReason.Kind.TRANSFERRED
            ? border.seal.openWord(ticket.placePurpose(), answer.message())
            : null;
    if (promised == null
        || !way.isConnected()
        || stage != Stage.ASKING
        || vault.server.isClosing()
        || vault.server.isClosed()) {
      stay(promised == null ? answer.toString() : "they are no longer connected");
      return;
    }
    reservation = promised;
    stage = Stage.FENCING;
    mayReturn = true;
    deadlineNs = vault.nowNs() + Border.PATIENCE_NS;
    way.leave(whereTo);
    Save things = requireNonNull(entry.things);
    entry.set(
        entry
            .custody()
            .held(ticket.lineage(), ticket.hops(), ticket.claimKey(), Border.SOURCE, whereTo));
    vault.whenDone(
        border.saves.checkpointFor(ticket.identity()),
        saved -> handIn(things),
        error -> callOff(String.valueOf(error.getMessage())));
  }

  private void handIn(Save things) {
    if (stage == Stage.FENCING) {
      vault.elsewhere(
          () ->
              border.claims.exchange(
                  ticket.parcelKey(),
                  new byte[0],
                  border.seal.seal(ticket.parcelPurpose(reservation), SaveWriter.encode(things)),
                  Border.TICKET_LIFE),
          parcel -> letGo(),
          error -> letGo());
    }
  }

  private void letGo() {
    if (stage == Stage.FENCING) {
      stage = Stage.WAITING;
      deadlineNs = vault.nowNs() + Border.PATIENCE_NS;
      requireNonNull(departure).release();
    }
  }

  /**
   * Nothing was handed in, so no other server can have the things. The client finds that, and
   * returns.
   */
  private void callOff(String reason) {
    if (stage == Stage.FENCING) {
      whyNot = reason;
      letGo();
      if (isHeld()) {
        border.decide(entry, Custody.State.HERE);
      }
      onDecided(Custody.State.HERE);
    }
  }

  private boolean isHeld() {
    return entry.custody().claim().equals(ticket.claimKey());
  }

  void onDecided(Custody.State state) {
    letGo();
    stage = Stage.ENDED;
    if (state == Custody.State.HERE) {
      fail("has their things here", whyNot);
    } else {
      result.complete(null);
    }
  }

  void onReturn(Gate.Visitor visitor, String lastWord) {
    if (!mayReturn) {
      visitor.end(DisconnectReason.Kind.REFUSED, "the ticket has been used");
      return;
    }
    mayReturn = false;
    boolean isWaived = reservation.equals(border.seal.openWord(ticket.waiverPurpose(), lastWord));
    whyNot =
        PeerText.escape(
            isWaived ? lastWord.substring(0, Math.max(0, lastWord.lastIndexOf(' '))) : lastWord);
    Runnable admit =
        () ->
            border.onAdmitted(
                visitor, new ServerEvents.Verdict(null, player.admittedWith, ticket.identity()));
    if (!isHeld()) {
      admit.run();
      return;
    }
    border.settle(
        entry,
        outcome -> {
          if (outcome != Border.Outcome.DECIDED && isWaived && isHeld()) {
            border.decide(entry, Custody.State.HERE);
          }
          onAsked(outcome);
          admit.run();
        });
  }

  private void onAsked(Border.Outcome outcome) {
    if (outcome == Border.Outcome.MISSING && isHeld() && stage != Stage.ENDED) {
      stage = Stage.ENDED;
      fail(
          "has their things frozen here",
          "the claim is gone, so it is not known whether the target has them. See"
              + " Transfers.release");
    }
  }

  boolean holdsPlace() {
    return mayReturn && !entry.isPlaying() && entry.custody().state() != Custody.State.MOVED;
  }

  /** Does what is due in this tick, and returns whether the move can be forgotten. */
  boolean isOver() {
    boolean isLate = vault.nowNs() > deadlineNs;
    if (stage == Stage.ASKING && (isLate || (departure != null && !departure.isConnected()))) {
      vault.server.post(
          () ->
              stay(
                  isLate ? "their client did not answer in time" : "they are no longer connected"));
    } else if (stage == Stage.FENCING && isLate) {
      letGo();
    } else if (stage == Stage.WAITING && vault.nowNs() >= pollAtNs) {
      poll(isLate);
    }
    return stage == Stage.ENDED && (isLate || !mayReturn);
  }

  /** It claims only when time is up, or when the claim is decided and so cannot be won. */
  private void poll(boolean isLate) {
    pollAtNs = Long.MAX_VALUE;
    Runnable again = () -> pollAtNs = vault.nowNs() + POLL_NS;
    vault.elsewhere(
        () -> border.claims.get(ticket.claimKey()),
        winner -> {
          again.run();
          if (isHeld()
              && (isLate
                  || (winner != null && !Arrays.equals(winner, Border.bytes(Border.OPEN))))) {
            border.settle(entry, this::onAsked);
          } else if (!isHeld() && stage == Stage.WAITING) {
            // Only their arrival from further on replaces things that are held.
            onDecided(Custody.State.MOVED);
          }
        },
        error -> again.run());
  }

  void onClosing() {
    fail("this server has closed", "if they had left, the claim decides where their things are");
  }
}
