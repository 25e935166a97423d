package dev.ghostline.archive.internal.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.Admission;
import dev.ghostline.archive.internal.save.Custody;
import dev.ghostline.archive.internal.vault.Roll;
import dev.ghostline.archive.internal.vault.SaveSeries;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.keep.Restore;
import dev.ghostline.internal.server.Gate;
import dev.ghostline.internal.server.ServerEvents;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.ServerIdentity;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One server's part in moves, as their source and as their target. Game thread.
 *
 * <ol>
 *   <li>The source opens a claim, and gives the client a ticket.
 *   <li>The client shows that to the target, which reserves a place. Up to here the player plays
 *       on.
 *   <li>The player leaves. The source saves, with their things held under the claim, and only then
 *       leaves those where the target can fetch them.
 *   <li>The client logs in at the target. That saves the things too, held under the same claim.
 *   <li>Each tries to put its own name on the claim: the target at once, and the source if the
 *       client comes back or time runs out. The one whose name is there has the things.
 * </ol>
 *
 * <p>So a server that restarts finds the things held, and asks the claim again. If that is gone,
 * they stay frozen.
 */
public final class Border implements Gate {
  static final String OPEN = "open";
  static final String SOURCE = "source";

  /** Longer than a server is likely to be down. */
  static final Duration CLAIM_LIFE = Duration.ofDays(30);

  static final Duration TICKET_LIFE = Duration.ofSeconds(60);

  /** How long a place is kept, from the target's promise and from the source's goodbye. */
  static final long PATIENCE_NS = 30 * Nanos.SECOND;

  private static final long RETRY_NS = Nanos.SECOND;

  final Vault vault;
  final Roll roll;
  final SaveSeries saves;
  final Claims claims;
  final Seal seal;
  final Map<String, Emigration> leaving = new LinkedHashMap<>();
  final Map<String, Immigration> arriving = new LinkedHashMap<>();
  Function<String, CompletionStage<Admission>> preArrival =
      identity -> CompletableFuture.completedFuture(Admission.admit());

  /** By identity, those whose claim could not be reached, or whose move a restart has cut short. */
  private final Map<String, Unsettled> unsettled = new LinkedHashMap<>();

  /** The results of {@link #release}, which a close must end since no answer arrives after it. */
  private final List<CompletableFuture<Boolean>> releases = new ArrayList<>();

  private record Unsettled(Custody held, long askAtNs) {}

  public Border(Vault vault, Claims claims, byte[] secret) {
    SaveSeries series = vault.series();
    if (series == null || vault.server.gate != vault.roll) {
      throw new IllegalStateException(
          "Transfers are opened once, after Autosave.open and PlayerSaves.keep: a move must outlast"
              + " a crash");
    }
    this.vault = vault;
    this.claims = claims;
    roll = vault.roll;
    saves = series;
    seal = new Seal(secret);
    // Their clients get the usual time, but the claim may not last until those log in again.
    roll.held()
        .forEach(
            (identity, held) ->
                unsettled.put(identity, new Unsettled(held, vault.nowNs() + PATIENCE_NS)));
    vault.server.gate = this;
    vault.world.afterTick(this::afterTick);
    vault.server.onClosing.add(this::onClosing);
  }

  public void setPreArrival(Function<String, CompletionStage<Admission>> hook) {
    preArrival = hook;
  }

  public CompletableFuture<Void> send(
      Player player, InetSocketAddress target, @Nullable ServerIdentity key) {
    vault.server.scene.checkMutable();
    try {
      return new Emigration(this, player, target, key).result.copy();
    } catch (IllegalArgumentException e) {
      return CompletableFuture.failedFuture(
          new ArchiveException(player.controller() + " stays: " + e.getMessage(), e));
    }
  }

  public CompletableFuture<Boolean> release(String identity, boolean withThings) {
    vault.server.scene.checkMutable();
    CompletableFuture<Boolean> result = new CompletableFuture<>();
    if (vault.server.isClosed()) {
      failAsClosed(result);
      return result;
    }
    releases.removeIf(CompletableFuture::isDone);
    releases.add(result);
    // The claim is asked first, so that no other server can still win it.
    roll.load(
        identity,
        entry ->
            settle(
                entry,
                outcome -> {
                  Custody.State state = entry.custody().state();
                  if (outcome == Outcome.UNKNOWN) {
                    result.completeExceptionally(
                        new ArchiveException(
                            "A move is under way or the claims cannot be reached, so they may still"
                                + " decide on "
                                + PeerText.escape(identity)));
                    return;
                  } else if (state == Custody.State.HELD || state == Custody.State.MOVED) {
                    decide(
                        entry,
                        withThings && state == Custody.State.HELD
                            ? Custody.State.HERE
                            : Custody.State.NONE);
                  }
                  result.complete(state == Custody.State.HELD || state == Custody.State.MOVED);
                }),
        result::completeExceptionally);
    return result;
  }

  private static void failAsClosed(CompletableFuture<Boolean> release) {
    release.completeExceptionally(
        new ArchiveException("Nobody was released: this server has closed"));
  }

  private void onClosing() {
    List.copyOf(leaving.values()).forEach(Emigration::onClosing);
    releases.forEach(Border::failAsClosed);
  }

  private void afterTick() {
    if (!leaving.isEmpty() || !arriving.isEmpty()) {
      leaving.values().removeIf(Emigration::isOver);
      arriving.values().removeIf(Immigration::isOver);
    }
    if (!unsettled.isEmpty()) {
      List.copyOf(unsettled.keySet()).forEach(this::askIfDue);
    }
  }

  private void askIfDue(String identity) {
    Unsettled due = unsettled.get(identity);
    if (due != null && vault.nowNs() >= due.askAtNs) {
      unsettled.remove(identity);
      roll.load(
          identity,
          entry -> {
            if (entry.custody().equals(due.held)) {
              settle(entry, outcome -> {});
            }
          },
          vault::report);
    }
  }

  /** What came of asking a claim. */
  enum Outcome {
    /** The entry is no longer held under it, or never was. */
    DECIDED,
    MISSING,
    UNKNOWN
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  /** Tries to win the claim that an entry is held under, if any. */
  void settle(Roll.Entry entry, Consumer<Outcome> then) {
    if (isArriving(entry)) {
      then.accept(Outcome.UNKNOWN);
    } else {
      claim(entry, then);
    }
  }

  /** The same, for the arrival itself, which alone knows when the things are on the disk. */
  void claim(Roll.Entry entry, Consumer<Outcome> then) {
    Custody held = entry.custody();
    if (held.state() != Custody.State.HELD) {
      then.accept(Outcome.DECIDED);
      return;
    }
    vault.elsewhere(
        () -> claims.exchange(held.claim(), bytes(OPEN), bytes(held.claimant()), CLAIM_LIFE),
        winner -> {
          if (!entry.custody().equals(held)) {
            then.accept(Outcome.DECIDED);
          } else if (winner == null) {
            then.accept(Outcome.MISSING);
          } else {
            boolean isSource = held.claimant().equals(SOURCE);
            decide(
                entry,
                Arrays.equals(winner, bytes(held.claimant()))
                    ? Custody.State.HERE
                    : isSource ? Custody.State.MOVED : Custody.State.NONE);
            then.accept(Outcome.DECIDED);
          }
        },
        error -> {
          if (entry.custody().equals(held)) {
            unsettled.put(entry.identity, new Unsettled(held, vault.nowNs() + RETRY_NS));
          }
          then.accept(Outcome.UNKNOWN);
        });
  }

  /** Saves soon, so that the outcome no longer depends on the claim's being kept. */
  void decide(Roll.Entry entry, Custody.State state) {
    String claim = entry.custody().claim();
    entry.set(entry.custody().then(state));
    CompletableFuture<Void> unused = saves.checkpoint();
    Emigration move = leaving.get(claim);
    if (move != null) {
      move.onDecided(state);
    }
  }

  @Override
  public void onAdmitted(Visitor visitor, ServerEvents.Verdict verdict) {
    roll.whenLoaded(
        visitor,
        verdict,
        entry -> {
          if (isArriving(entry)) {
            visitor.end(
                DisconnectReason.Kind.REFUSED, "this player is just arriving from another server");
          } else {
            settle(entry, outcome -> Roll.admitIfHere(visitor, verdict, entry));
          }
        });
  }

  /** Its claim must wait until the things are on this server's disk. */
  boolean isArriving(Roll.Entry entry) {
    Immigration move = arriving.get(entry.custody().claim());
    return move != null && move.isSaving();
  }

  @Override
  public void onPass(Visitor visitor, Pass pass) {
    Ticket ticket = Ticket.open(seal, pass.ticket());
    Emigration outward = ticket == null ? null : leaving.get(ticket.id());
    Immigration inward = ticket == null ? null : arriving.get(ticket.id());
    if (ticket == null) {
      visitor.end(
          DisconnectReason.Kind.REFUSED, "the ticket is not from a server with this one's secret");
    } else if (pass.step() == Pass.Step.RETURN && outward != null) {
      outward.onReturn(visitor, pass.lastWord());
    } else if (pass.step() == Pass.Step.ARRIVE && inward != null) {
      inward.onArrival(visitor);
    } else if (pass.step() == Pass.Step.PROBE
        && inward == null
        && outward == null
        && ticket.targetKey().equals(textOf(vault.server.identity))) {
      arriving.put(ticket.id(), new Immigration(this, ticket, visitor));
    } else {
      visitor.end(
          DisconnectReason.Kind.REFUSED,
          "the ticket has been used, has expired, or is for another server");
    }
  }

  static String textOf(@Nullable ServerIdentity key) {
    return key == null ? "" : key.toString();
  }

  @Override
  public int placesHeld(@Nullable String identity) {
    return (int)
        Stream.concat(
                leaving.values().stream()
                    .filter(Emigration::holdsPlace)
                    .map(move -> move.ticket.identity()),
                arriving.values().stream()
                    .filter(Immigration::holdsPlace)
                    .map(move -> move.ticket.identity()))
            .filter(holder -> !holder.equals(identity))
            .distinct()
            .count();
  }

  @Override
  public @Nullable Restore unpack(@Nullable String identity, Entity controller) {
    return roll.unpack(identity, controller);
  }

  @Override
  public List<Entity> pack(Player player) {
    return roll.pack(player);
  }
}
