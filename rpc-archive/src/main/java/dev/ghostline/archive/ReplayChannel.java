package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.SurvivesTransfer;
import dev.ghostline.World;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.archive.internal.replay.format.MemorySource;
import dev.ghostline.archive.internal.replay.format.ReplayErrors;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.record.Tap;
import dev.ghostline.archive.internal.replay.stream.Line;
import dev.ghostline.archive.internal.vault.Engine;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries a {@link ReplayBuffer}'s clips and live views to one client, on lane 7. List it in the
 * schema; the buffer spawns it. Game thread.
 */
@NetClass
@SuppressWarnings("exports") // The marker has no members, and is of no use to a game.
public abstract class ReplayChannel extends Actor implements Tap.Unrecorded {
  /** A live view that has this much unplayed is not being watched. */
  private static final int MOST_UNPLAYED_BYTES = 4 << 20;

  /** What the game has asked of a client's world. */
  private static final class Wish implements SurvivesTransfer {
    Replay.@Nullable Builder settings;
    Consumer<Replay> listener = replay -> {};
  }

  /** One stream as it arrives. */
  private static final class Arrival {
    final MemorySource source = new MemorySource();
    @Nullable Replay replay;
  }

  private final Map<Line.Stream, Arrival> arrivals = new EnumMap<>(Line.Stream.class);
  private @Nullable Catalog catalog;

  /** On the server, whether a buffer sends on it. */
  private boolean isTaken;

  @SuppressWarnings("this-escape") // These only store settings.
  ReplayChannel() {
    setRelevancy(Relevancy.OWNER_ONLY);
    setSurvivesTravel(true);
  }

  /**
   * Hands a client's game each clip and live view as it begins to arrive, in place of any earlier
   * listener. The game advances it, as it would any replay, and closes it when it has seen enough.
   * What began to arrive before this call is not shown.
   */
  public static void onReplay(
      NetClient client, Replay.Builder settings, Consumer<Replay> listener) {
    Wish wish = wishOf(client.world());
    wish.settings = requireNonNull(settings);
    wish.listener = requireNonNull(listener);
  }

  /** Takes a channel that a closed buffer has left, or else spawns one. */
  static Line lineTo(PlayerController player) {
    World world = player.world();
    ReplayChannel channel =
        world.actors(ReplayChannel.class).stream()
            .filter(each -> each.owner() == player && !each.isTaken)
            .findFirst()
            .orElseGet(() -> world.spawn(ReplayChannel.class, player));
    channel.isTaken = true;
    return new Line() {
      @Override
      public void send(Stream stream, boolean first, boolean last, byte[] piece) {
        channel.clientPiece(stream, first, last, piece);
      }

      @Override
      public boolean isBroken() {
        return channel.isDestroyed();
      }

      @Override
      public void release() {
        channel.isTaken = false;
      }
    };
  }

  private static Wish wishOf(World world) {
    return world.subsystem(Wish.class, unused -> new Wish());
  }

  @Client(reliable = true, lane = 7, postAttached = false)
  abstract void clientPiece(Line.Stream stream, boolean first, boolean last, byte[] piece);

  final void clientPiece_Implementation(
      Line.Stream stream, boolean first, boolean last, byte[] piece) {
    Wish wish = wishOf(world());
    Arrival earlier = first ? arrivals.put(stream, new Arrival()) : null;
    if (earlier != null) {
      earlier.source.stop();
    }
    Arrival arrival = arrivals.get(stream);
    // The description comes only once, so it is kept for a listener that comes later.
    boolean isWanted = wish.settings != null || stream == Line.Stream.SCHEMA;
    if (!isWanted || arrival == null || arrival.source.hasStopped()) {
      arrivals.remove(stream);
      return;
    }
    String name = stream == Line.Stream.LIVE ? "A live view" : "A clip";
    Replay opened;
    try {
      opened = take(name, wish.settings, stream, arrival, piece);
    } catch (RuntimeException error) {
      arrival.source.stop();
      throw ReplayErrors.explain(name, error);
    }
    if (last) {
      arrival.source.stop();
      arrivals.remove(stream);
    }
    if (opened != null) {
      wish.listener.accept(opened);
    }
  }

  /** Returns the stream's replay if this piece has made that. */
  private @Nullable Replay take(
      String name,
      Replay.@Nullable Builder settings,
      Line.Stream stream,
      Arrival arrival,
      byte[] piece) {
    MemorySource source = arrival.source;
    long mostBytes = settings == null ? MemoryBudget.usualBytes() : settings.memoryBytes;
    MemoryBudget memory = new MemoryBudget(mostBytes);
    // The array grows by copying.
    memory.checkRoom(3L * (source.keptBytes() + piece.length));
    source.append(piece);
    if (arrival.replay != null) {
      if (arrival.replay.isLive()
          && source.keptBytes() > Math.min(MOST_UNPLAYED_BYTES, mostBytes / 8)) {
        arrival.replay.skipToTheEnd();
      }
    } else if (stream == Line.Stream.SCHEMA && ReplayIndex.hasFirstFrame(source)) {
      catalog =
          new Catalog(
              new ReplayIndex(source, memory, null).catalog.description,
              Engine.clientOf(world()).mods());
    } else if (settings != null && catalog != null && ReplayIndex.hasFirstFrame(source)) {
      arrival.replay = settings.open(name, source, catalog, stream == Line.Stream.LIVE);
      return arrival.replay;
    }
    return null;
  }

  @Override
  protected final void endPlay(EndReason reason) {
    arrivals.values().forEach(arrival -> arrival.source.stop());
  }
}
