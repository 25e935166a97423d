package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Itinerary;
import dev.ghostline.internal.world.Level;
import dev.ghostline.net.DisconnectReason;
import java.nio.charset.StandardCharsets;

/** Calls a server's players to its level, and lets each in once both sides have loaded it. */
final class Arrivals implements Itinerary.Listener {
  private final ServerLoop server;
  private final long loadTimeoutNs;

  Arrivals(ServerLoop server) {
    this.server = server;
    loadTimeoutNs = server.limits.loadTimeout().map(Nanos::of).orElse(Nanos.FOREVER);
  }

  private Level level() {
    return server.scene.itinerary().level();
  }

  /**
   * A client starts in the first level, so it has nothing to load until the server has left that.
   */
  void beforeCarrying(Seat seat) {
    seat.loadedEpoch = 0;
    seat.player.inLevel = level().epoch == 0;
  }

  void summon(ServerConnection connection) {
    if (level().epoch > 0) {
      BitWriter body = server.scratch.clear();
      body.writeSized(level().name.getBytes(StandardCharsets.UTF_8));
      requireNonNull(connection.sender()).events.queueMessage(Message.TRAVEL, level().epoch, body);
      server.backlogs.check(connection);
      requireNonNull(connection.seat).summonedAtNs = server.awakeNs;
    }
  }

  /** Drops the clients that have had their time to load the level, if the game set one. */
  void expire() {
    if (loadTimeoutNs == Nanos.FOREVER) {
      return;
    }
    for (int i = 0; i < server.roster.size(); i++) {
      Seat seat = server.roster.seat(i);
      if (seat.connection != null
          && seat.loadedEpoch < level().epoch
          && server.awakeNs - seat.summonedAtNs > loadTimeoutNs) {
        seat.connection.close(
            DisconnectReason.Kind.LOAD_FAILED,
            "the level \""
                + level().name
                + "\" was not loaded within "
                + loadTimeoutNs / Nanos.MILLISECOND
                + " ms");
      }
    }
  }

  @Override
  public void onDeparted() {
    server.distribution.tell(ServerObserver::onDeparted);
    server.distribution.replicator.forgetPlaced();
    for (Seat seat : server.roster.seats()) {
      seat.player.leaveLevel();
      ServerConnection connection = seat.connection;
      if (connection != null && connection.sender() != null) {
        requireNonNull(connection.sender()).forgetPlaced();
        server.distribution.interest.leaveLevel(requireNonNull(connection.viewer()));
        summon(connection);
      }
    }
  }

  /** Takes a client's word. It may be about a level that the server has left since. */
  void onLoaded(Seat seat, long epoch) {
    MalformedException.check(
        epoch > seat.loadedEpoch && epoch <= level().epoch,
        "a client has loaded a level that it was not sent to");
    seat.loadedEpoch = epoch;
    letIn(seat);
  }

  @Override
  public void onReady() {
    server.roster.seats().forEach(this::letIn);
  }

  /** Shows the level to a player who is ready for it, and tells the game the first time. */
  void letIn(Seat seat) {
    Level level = level();
    ServerConnection connection = seat.connection;
    if (connection == null
        || !connection.isOpen()
        || seat.loadedEpoch != level.epoch
        || !level.isReady()
        || server.scene.isHalted()) {
      return;
    }
    if (!seat.player.inLevel) {
      seat.player.inLevel = true;
      server.distribution.interest.survey(requireNonNull(connection.viewer()));
    }
    if (seat.announcedEpoch != level.epoch) {
      seat.announcedEpoch = level.epoch;
      server.scene.hooks().playerLoaded(seat.player);
    }
  }
}
