package dev.ghostline.archive.internal.transfer;

import dev.ghostline.archive.internal.save.Custody;
import dev.ghostline.archive.internal.save.Save;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.internal.vault.Roll;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.server.Gate;
import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.util.Facades;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.net.DisconnectReason;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One move, at its target. Game thread. */
final class Immigration {
  private enum Stage {
    ASKING,
    RESERVED,
    FETCHING,
    SAVING,
    CLAIMING,
    ENDED
  }

  final Ticket ticket;
  private final Border border;
  private final Vault vault;
  private final String reservation;
  private final long beganAtNs;
  private Stage stage = Stage.ASKING;
  private Gate.Visitor visitor;
  private ServerEvents.Verdict verdict;

  /** Answers a client that asks for a place. */
  Immigration(Border border, Ticket ticket, Gate.Visitor asker) {
    this.border = border;
    this.ticket = ticket;
    visitor = asker;
    vault = border.vault;
    reservation = border.seal.newId();
    beganAtNs = vault.nowNs();
    verdict = new ServerEvents.Verdict(null, null, ticket.identity());
    vault.elsewhere(
        this::isTicketGood,
        good -> {
          if (good) {
            askGame();
          } else {
            refuse("the ticket has been used, or has expired");
          }
        },
        error -> refuse("the server cannot reach the claims"));
  }

  private boolean isTicketGood() throws IOException {
    return Arrays.equals(border.claims.get(ticket.claimKey()), Border.bytes(Border.OPEN))
        && Arrays.equals(border.claims.get(ticket.parcelKey()), new byte[0]);
  }

  private void askGame() {
    vault.whenDone(
        CompletableFuture.completedFuture(ticket.identity())
            .thenCompose(border.preArrival)
            .thenApply(Facades::engineOf),
        answer -> {
          verdict = new ServerEvents.Verdict(answer.refusal(), answer.value(), ticket.identity());
          withVacantEntry(entry -> reserve());
        },
        error -> refuse("the server could not check the player", error));
  }

  /**
   * Things that are here already must not be replaced, unless these are the same and have moved on
   * since.
   */
  private void withVacantEntry(Consumer<Roll.Entry> then) {
    border.roll.load(
        ticket.identity(),
        entry -> {
          if (border.isArriving(entry)) {
            refuse("this player is just arriving from another server");
            return;
          }
          border.settle(
              entry,
              outcome -> {
                Custody custody = entry.custody();
                boolean isSuperseded =
                    outcome == Border.Outcome.MISSING
                        && custody.lineage() == ticket.lineage()
                        && custody.hops() < ticket.hops();
                if (custody.state() == Custody.State.NONE
                    || custody.state() == Custody.State.MOVED
                    || isSuperseded) {
                  then.accept(entry);
                } else {
                  refuse("this player has other things on that server");
                }
              });
        },
        error -> refuse("the server could not load this player's things", error));
  }

  private void reserve() {
    String refusal =
        verdict.refusal() != null ? verdict.refusal() : visitor.check(verdict).refusal();
    if (refusal != null) {
      refuse(refusal);
    } else if (!visitor.hasRoomFor(ticket.identity())) {
      stage = Stage.ENDED;
      visitor.end(DisconnectReason.Kind.SERVER_FULL, "all places are taken");
    } else {
      stage = Stage.RESERVED;
      visitor.end(
          DisconnectReason.Kind.TRANSFERRED,
          border.seal.sealWord(ticket.placePurpose(), reservation));
    }
  }

  private void refuse(String message, Throwable cause) {
    vault.report(cause);
    refuse(message);
  }

  /**
   * The waiver says that this server will never win the claim, and the source trusts it even if
   * that is gone. So there is none while the claim stands and the disk may hold the things: a
   * restart would ask for them.
   */
  private void refuse(String message) {
    String waiver =
        stage == Stage.ASKING || stage == Stage.SAVING
            ? ""
            : " " + border.seal.sealWord(ticket.waiverPurpose(), reservation);
    stage = Stage.ENDED;
    visitor.end(DisconnectReason.Kind.REFUSED, message + waiver);
  }

  void onArrival(Gate.Visitor arriver) {
    if (stage != Stage.RESERVED) {
      arriver.end(DisconnectReason.Kind.REFUSED, "the ticket has been used, or has expired");
      return;
    }
    visitor = arriver;
    stage = Stage.FETCHING;
    vault.elsewhere(
        this::fetch,
        things -> {
          if (things == null) {
            refuse("the things were not handed in, or have expired");
          } else {
            withVacantEntry(entry -> hold(entry, things));
          }
        },
        error -> refuse("the server could not fetch the things", error));
  }

  private @Nullable Save fetch() throws IOException {
    byte[] parcel = border.claims.get(ticket.parcelKey());
    byte[] file =
        parcel == null ? null : border.seal.open(ticket.parcelPurpose(reservation), parcel);
    return file == null ? null : SaveReader.read(nameOfThings(), file);
  }

  private String nameOfThings() {
    return "What " + PeerText.escape(ticket.identity()) + " brought";
  }

  private void hold(Roll.Entry entry, Save things) {
    try {
      vault.rehearse(nameOfThings(), things, vault.server.constructController());
    } catch (RuntimeException e) {
      refuse("the server cannot hold this player's things", e);
      return;
    }
    stage = Stage.SAVING;
    entry.set(
        things,
        entry.custody().held(ticket.lineage(), ticket.hops(), ticket.claimKey(), reservation, ""));
    vault.whenDone(
        border.saves.checkpointFor(ticket.identity()),
        saved -> claim(entry),
        error -> giveUp(entry, "the server could not save"));
  }

  private void claim(Roll.Entry entry) {
    // Once the claim is won, a refusal can no longer send the player back.
    String refusal =
        visitor.hasRoomFor(ticket.identity())
            ? visitor.check(verdict).refusal()
            : "the place is gone";
    if (refusal != null) {
      giveUp(entry, refusal);
      return;
    }
    stage = Stage.CLAIMING;
    border.claim(
        entry,
        outcome -> {
          if (entry.custody().state() == Custody.State.HERE) {
            stage = Stage.ENDED;
            visitor.admit(verdict);
          } else if (outcome == Border.Outcome.UNKNOWN) {
            stage = Stage.ENDED;
            visitor.end(DisconnectReason.Kind.REFUSED, "the server cannot reach the claims");
          } else if (outcome == Border.Outcome.MISSING) {
            giveUp(entry, "the claim is gone");
          } else {
            stage = Stage.ENDED;
            visitor.end(
                DisconnectReason.Kind.REFUSED, "the first server has taken the things back");
          }
        });
  }

  private void giveUp(Roll.Entry entry, String message) {
    if (entry.custody().claim().equals(ticket.claimKey())) {
      border.decide(entry, Custody.State.NONE);
    }
    refuse(message);
  }

  /** Until its first try at the claim is answered, nothing else may make one. */
  boolean isSaving() {
    return stage == Stage.SAVING || stage == Stage.CLAIMING;
  }

  boolean holdsPlace() {
    return stage != Stage.ASKING && stage != Stage.ENDED;
  }

  /**
   * Ends a reservation that has run out. A move is remembered for as long as its ticket is good.
   */
  boolean isOver() {
    long ageNs = vault.nowNs() - beganAtNs;
    stage = stage == Stage.RESERVED && ageNs > Border.PATIENCE_NS ? Stage.ENDED : stage;
    return (stage == Stage.ENDED || stage == Stage.ASKING) && ageNs > Nanos.of(Border.TICKET_LIFE);
  }
}
