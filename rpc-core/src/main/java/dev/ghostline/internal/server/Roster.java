package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ghostline.internal.handshake.Credentials;
import dev.ghostline.internal.handshake.Pass;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.keep.Restore;
import dev.ghostline.internal.keep.Shelf;
import dev.ghostline.internal.link.Terms;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.platform.Backports;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Ownership;
import dev.ghostline.internal.world.Player;
import dev.ghostline.net.DisconnectReason;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The players of a server: who gets in, who is away, and what happens when one leaves. */
final class Roster {
  /** The ends that say nothing of the player's own will. */
  private static final Set<DisconnectReason.Kind> ACCIDENTS =
      Set.of(
          DisconnectReason.Kind.TIMEOUT,
          DisconnectReason.Kind.REPLACED,
          DisconnectReason.Kind.BACKLOG_OVERFLOW);

  private final ServerLoop server;
  private final ServerSettings settings;
  private final ServerEvents events;
  private final List<Seat> seats = new ArrayList<>();

  /** The seat that a new login will take over, while the game is asked about that login. */
  private @Nullable Seat replaced;

  Roster(ServerLoop server, ServerSettings settings, ServerEvents events) {
    this.server = server;
    this.settings = settings;
    this.events = events;
  }

  List<Player> players() {
    return seats.stream()
        .filter(seat -> seat != replaced)
        .map(seat -> seat.player)
        .collect(Backports.toList());
  }

  int size() {
    return seats.size();
  }

  Seat seat(int index) {
    return seats.get(index);
  }

  /** A copy, which hooks cannot disturb. */
  List<Seat> seats() {
    return List.copyOf(seats);
  }

  void onLogin(ServerConnection connection, BitReader login) {
    Credentials credentials = Credentials.read(login);
    connection.adopt(Terms.ofServer(settings.limits()).agreeWith(credentials.terms(), false));
    if (!server.builds.identify(connection, credentials.schemaHash(), login)) {
      return;
    }

    Seat byToken =
        find(
            seat ->
                settings.rejoinGrace() > 0
                    && MessageDigest.isEqual(seat.rejoinToken, credentials.rejoinToken()));
    Pass pass = credentials.pass();
    if (pass != null) {
      server.post(() -> server.gate.onPass(new Visit(connection), pass));
    } else if (byToken != null) {
      server.post(() -> resume(byToken, connection));
    } else if (credentials.rejoinToken().length > 0) {
      refuse(connection, "the rejoin token is unknown, or its grace period is over");
    } else if (seats.size() >= settings.limits().players()
        && find(seat -> seat.identity != null) == null) {
      refuseAsFull(connection);
    } else {
      askGame(connection, credentials.payload());
    }
  }

  private void askGame(ServerConnection connection, byte[] payload) {
    CompletionStage<ServerEvents.Verdict> answer;
    try {
      answer =
          events.preLogin(
              payload,
              connection.address(),
              connection.address() instanceof LocalHub.Address,
              requireNonNull(connection.build).toPublic());
    } catch (Throwable error) {
      answer = Backports.failedFuture(error);
    }
    CompletionStage<?> unused =
        answer.whenComplete(
            (verdict, error) ->
                server.post(
                    () -> {
                      if (error == null && verdict.refusal() == null && connection.isOpen()) {
                        server.gate.onAdmitted(new Visit(connection), verdict);
                      } else if (error == null) {
                        onVerdict(connection, verdict);
                      } else {
                        server
                            .scene
                            .errors()
                            .report(
                                error instanceof CompletionException && error.getCause() != null
                                    ? error.getCause()
                                    : error);
                        refuse(connection, "the server could not check the login");
                      }
                    }));
  }

  private void onVerdict(ServerConnection connection, ServerEvents.Verdict verdict) {
    if (!mayEnter(connection)) {
      return;
    }
    if (verdict.refusal() != null) {
      refuse(connection, verdict.refusal());
      return;
    }
    server.reap();
    Seat same = find(seat -> seat.identity != null && seat.identity.equals(verdict.identity()));
    if (same != null && settings.rejoinGrace() > 0) {
      same.player.admittedWith = verdict.value();
      resume(same, connection);
      return;
    }
    if (same == null && isFullFor(verdict.identity())) {
      refuseAsFull(connection);
    } else if (!server.scene.isHalted()) {
      admit(connection, verdict, same);
    }
  }

  private boolean mayEnter(ServerConnection connection) {
    if (server.isClosing()) {
      connection.close(server.ownCloseReason());
    }
    return connection.isOpen();
  }

  /**
   * The earlier connection of the same identity, if any, plays on until nothing can refuse this
   * one.
   */
  private void admit(
      ServerConnection connection, ServerEvents.Verdict verdict, @Nullable Seat same) {
    replaced = same;
    ServerEvents.Verdict last = events.onAdmit(verdict);
    replaced = null;
    if (last.refusal() != null) {
      refuse(connection, last.refusal());
      return;
    }
    Entity controller;
    try {
      controller = constructController();
    } catch (Throwable e) {
      server.scene.errors().report(e);
      refuse(connection, "the server could not make a controller");
      return;
    }
    if (same != null) {
      displace(same);
    }
    if (!connection.isOpen() || server.scene.isHalted()) {
      return;
    }
    Restore things;
    try {
      things = server.gate.unpack(verdict.identity(), controller);
    } catch (Throwable e) {
      server.scene.errors().report(e);
      refuse(connection, "the server could not restore this player's things");
      return;
    }
    Seat seat = new Seat(verdict.identity(), server.random);
    seat.player.admittedWith = last.value();
    join(seat, controller, things, connection);
  }

  Entity constructController() {
    return server.scene.lifecycle().constructController(settings.controller());
  }

  private void join(
      Seat seat, Entity controller, @Nullable Restore things, ServerConnection connection) {
    server.scene.lifecycle().enterController(controller, seat.player);

    seats.add(seat);
    accept(seat, connection);
    if (things == null) {
      server.scene.lifecycle().announce(controller);
    } else {
      things.link();
      things.begin();
    }
    server.scene.lifecycle().begin(controller);
    events.onJoin(seat.player);
    server.arrivals.letIn(seat);
  }

  private void resume(Seat seat, ServerConnection connection) {
    if (!mayEnter(connection)) {
      return;
    }
    displace(seat);
    if (!seats.contains(seat) || seat.kicked != null) {
      refuse(connection, "the player has left");
    } else if (!server.scene.isHalted()) {
      seat.awayReason = null;
      seat.player.rejoins++;
      accept(seat, connection);
      events.onBack(seat.player);
      server.arrivals.letIn(seat);
    }
  }

  /** Ends a seat's present connection, which may be dead without anyone having noticed. */
  private void displace(Seat seat) {
    if (seat.connection != null) {
      seat.connection.close(DisconnectReason.Kind.REPLACED, "the same player connected again");
    }
    server.reap();
  }

  private void accept(Seat seat, ServerConnection connection) {
    BitWriter body = server.scratch.clear();
    body.writeSized(settings.rejoinGrace() > 0 ? seat.rejoinToken : new byte[0]);
    server.builds.writeDialect(body, connection);
    Entity controller = seat.player.controller();
    connection.link.lanes().write(Message.ACCEPT, controller.id(), body);
    seat.connection = connection;
    server.arrivals.beforeCarrying(seat);
    connection.carry(seat);
    server.distribution.interest.settle(controller);
    requireNonNull(connection.sender()).events.require(controller, true, 0);
    server.arrivals.summon(connection);
  }

  void onDisconnected(Seat seat, DisconnectReason reason) {
    seat.connection = null;
    if (settings.rejoinGrace() > 0
        && ACCIDENTS.contains(reason.kind())
        && seat.kicked == null
        && !server.scene.isHalted()) {
      seat.awayReason = reason;
      seat.awayUntil = server.now + settings.rejoinGrace();
      events.onAway(seat.player, reason);
    } else {
      leave(seat, reason);
    }
  }

  /**
   * Lets go of the players who are away and whose time is up; given a reason, of all who are away.
   */
  void expire(@Nullable DisconnectReason shutdown) {
    for (int i = 0; i < seats.size(); i++) {
      Seat seat = seats.get(i);
      if (seat.awayReason != null
          && (shutdown != null || seat.kicked != null || server.now >= seat.awayUntil)) {
        leave(
            seat,
            seat.kicked != null ? seat.kicked : requireNonNullElse(shutdown, seat.awayReason));
        i--;
      }
    }
  }

  private void leave(Seat seat, DisconnectReason reason) {
    seats.remove(seat);
    events.onLeave(seat.player, reason);
    seat.player.left = true;
    Entity controller = seat.player.controller();
    for (Entity driven : Shelf.reachOf(controller)) {
      if (Shelf.staysInWorld(driven) && driven.owningPlayer() == seat.player) {
        Ownership.setOwner(driven, null);
      }
    }
    Set<Entity> kept = new HashSet<>(server.gate.pack(seat.player));
    kept.forEach(thing -> thing.keeping().isPacked = true);
    List<Entity> owned = Ownership.subtree(controller);
    for (int i = owned.size() - 1; i >= 0; i--) {
      if (kept.contains(owned.get(i))) {
        // It lives on in its save, so nothing may drop it as loot or hand it on.
        server.scene.lifecycle().end(owned.get(i), Ending.IRRELEVANT);
      } else if (owned.get(i).owningPlayer() == seat.player) {
        // An endPlay may still hand something on.
        server
            .scene
            .lifecycle()
            .end(owned.get(i), server.scene.isHalted() ? Ending.DISCONNECTED : Ending.DESTROYED);
      }
    }
  }

  private boolean isFullFor(@Nullable String identity) {
    return seats.size() + server.gate.placesHeld(identity) >= settings.limits().players();
  }

  private void refuseAsFull(ServerConnection connection) {
    connection.close(
        DisconnectReason.Kind.SERVER_FULL,
        "all " + settings.limits().players() + " places are taken");
  }

  private static void refuse(ServerConnection connection, String message) {
    connection.close(DisconnectReason.Kind.REFUSED, message);
  }

  private @Nullable Seat find(Predicate<Seat> wanted) {
    return seats.stream().filter(wanted).findFirst().orElse(null);
  }

  private final class Visit implements Gate.Visitor {
    private final ServerConnection connection;

    Visit(ServerConnection connection) {
      this.connection = connection;
    }

    @Override
    public boolean hasRoomFor(String identity) {
      return connection.isOpen() && !server.isClosing() && !isFullFor(identity);
    }

    @Override
    public ServerEvents.Verdict check(ServerEvents.Verdict verdict) {
      return events.onAdmit(verdict);
    }

    @Override
    public void admit(ServerEvents.Verdict verdict) {
      onVerdict(connection, verdict);
    }

    @Override
    public void end(DisconnectReason.Kind kind, String message) {
      connection.close(kind, message);
    }
  }
}
