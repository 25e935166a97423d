package dev.ghostline.archive.internal.replay.stream;

import dev.ghostline.archive.internal.replay.format.MemorySource;
import dev.ghostline.archive.internal.replay.format.ReplayEncoder;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.record.ServerTap;
import dev.ghostline.archive.internal.replay.record.Tape;
import dev.ghostline.archive.internal.replay.record.View;
import dev.ghostline.archive.internal.replay.record.ViewFilter;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.internal.world.Player;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a server's last seconds, and gives each {@link Subscriber} its turn in every tick. */
public final class Broadcaster implements Tape.Deck {
  /** What a tick reads of the past for all who are catching up: a millisecond or two of work. */
  private static final long CATCH_UP_BYTES = 256 << 10;

  /** Time for a clip of all that is kept to be cut, and for a spectator's line to falter. */
  private static final long SLACK_MICROS = 1_000_000;

  private final ServerLoop server;
  private final Catalog catalog;
  private final TapeRing ring;
  private final ServerTap tap;
  private final long mostBytes;
  private final Map<Player, Subscriber> subscribers = new LinkedHashMap<>();
  private final MemorySource schema = new MemorySource();
  private long newestMicros;

  /** The tapes since the last turn, which each feed may read on top of its share. */
  private long freshBytes;

  private boolean reportedShortfall;

  public Broadcaster(ServerLoop server, long keptMicros, long mostBytes) {
    this.server = server;
    this.mostBytes = mostBytes;
    catalog = new Catalog(server.scene.types().description());
    ring = new TapeRing(catalog, keptMicros + SLACK_MICROS, mostBytes);
    try (ReplayEncoder empty = ReplayEncoder.forFile(catalog, schema::append)) {
      empty.finish();
    }
    tap = new ServerTap(server, /* withSights= */ true, this);
    tap.start();
  }

  public Subscriber subscriberOf(Player player, Supplier<Line> lines) {
    return subscribers.computeIfAbsent(
        player, unused -> new Subscriber(this, player, lines, mostBytes));
  }

  public @Nullable Subscriber find(Player player) {
    return subscribers.get(player);
  }

  long newestMicros() {
    return newestMicros;
  }

  Feed newFeed(View view, long fromMicros, long toMicros) {
    return new Feed(
        ring, new ViewFilter(catalog, server.scene.types(), view), fromMicros, toMicros);
  }

  Spool newSchemaSpool() {
    Spool spool = new Spool();
    spool.add(schema.read(0, schema.keptBytes()));
    spool.close();
    return spool;
  }

  public void holdBehind(Player player, long micros) {
    server.distribution.holdBehind(player, micros);
  }

  @Override
  public void accept(Tape tape) {
    newestMicros = tape.micros();
    freshBytes += tape.weightBytes();
    if (!ring.add(tape) && !reportedShortfall) {
      reportedShortfall = true;
      server
          .scene
          .errors()
          .reportLater(
              new IllegalStateException(
                  "A replay buffer needs more than its "
                      + mostBytes
                      + " bytes for the time that it is to keep, so clips are shorter, and"
                      + " spectators who are held behind may get nothing"));
    }
  }

  /** Comes in each tick, before its calls are sent. */
  public void takeTurns() {
    long catchUpBytes = CATCH_UP_BYTES;
    for (Iterator<Map.Entry<Player, Subscriber>> all = subscribers.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<Player, Subscriber> entry = all.next();
      Subscriber subscriber = entry.getValue();
      if (entry.getKey().left || (isClosed() && subscriber.isIdle())) {
        subscriber.release();
        all.remove();
      } else {
        long readBytes = subscriber.cut(server.scene.serverMicros, 2 * freshBytes + catchUpBytes);
        catchUpBytes = Math.max(0, catchUpBytes - Math.max(0, readBytes - freshBytes));
        subscriber.send();
      }
    }
    freshBytes = 0;
  }

  public boolean isClosed() {
    return tap.isStopped();
  }

  /** Whether it is closed, and has sent the last pieces of its streams. */
  public boolean isDone() {
    return isClosed() && subscribers.isEmpty();
  }

  public void close() {
    tap.stop();
  }

  @Override
  public void onEnd(@Nullable Throwable cause) {
    subscribers.values().forEach(Subscriber::close);
    if (cause != null) {
      server
          .scene
          .errors()
          .reportLater(new IllegalStateException("A replay buffer " + cause.getMessage(), cause));
    }
  }
}
