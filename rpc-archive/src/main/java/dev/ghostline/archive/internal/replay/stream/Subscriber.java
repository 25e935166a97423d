package dev.ghostline.archive.internal.replay.stream;

import dev.ghostline.archive.internal.replay.record.View;
import dev.ghostline.internal.world.Player;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one player is being sent: at most one clip, and one live view. */
public final class Subscriber {
  /** Reliable bytes in flight, past which the game's own calls would wait or overflow a backlog. */
  private static final int WINDOW_BYTES = 64 << 10;

  private static final int PIECES_PER_WINDOW = 8;

  /** A live view is cut only as fast as it leaves, so a slow line costs the server nothing. */
  private static final int MOST_WAITING_BYTES = 64 << 10;

  private final Broadcaster broadcaster;
  private final Player player;
  private final Supplier<Line> lines;

  /** A clip is cut ahead of its line, since the ring moves on; but not without bounds. */
  private final long mostWaitingClipBytes;

  private Line line;
  private int rejoins = -1;
  private Spool schema = new Spool();
  private @Nullable Feed clip;
  private @Nullable Feed live;
  private @Nullable View liveView;
  private long delayMicros;

  Subscriber(Broadcaster broadcaster, Player player, Supplier<Line> lines, long bufferBytes) {
    this.broadcaster = broadcaster;
    this.player = player;
    this.lines = lines;
    line = lines.get();
    mostWaitingClipBytes = Math.max(MOST_WAITING_BYTES, bufferBytes / 8);
  }

  /** Cuts an earlier clip short, if that is still being sent. */
  public void sendClip(View view, long fromMicros, long toMicros) {
    followConnection();
    stop(clip);
    clip = broadcaster.newFeed(view, fromMicros, toMicros);
  }

  /** Starts a live view, or changes it. Another delay starts it afresh. */
  public void spectate(View view, long behindMicros) {
    if (live != null && behindMicros == delayMicros) {
      live.setView(view);
    } else {
      // The next begins once the end of this one has been sent.
      stop(live);
    }
    liveView = view;
    delayMicros = behindMicros;
  }

  public void stopSpectating() {
    stop(live);
    liveView = null;
    delayMicros = 0;
  }

  /** Whether nothing waits to be sent. */
  boolean isIdle() {
    return player.presence == null || (clip == null && live == null);
  }

  void release() {
    close();
    line.release();
  }

  /** Cuts no more, but leaves a spectator who is held behind with nothing live. */
  void close() {
    stop(clip);
    stop(live);
    liveView = null;
  }

  private static void stop(@Nullable Feed feed) {
    if (feed != null) {
      feed.stop();
    }
  }

  /** A new connection or line has none of what the last one was sent. */
  private void followConnection() {
    if (rejoins != player.rejoins || line.isBroken()) {
      line = line.isBroken() ? lines.get() : line;
      rejoins = player.rejoins;
      schema = broadcaster.newSchemaSpool();
      stop(clip);
      stop(live);
      clip = null;
      live = null;
    }
  }

  /** Cuts what is due, and returns how many bytes of tape that took. */
  long cut(long nowMicros, long budgetBytes) {
    if (player.presence == null) {
      return 0;
    }
    followConnection();
    // Nothing reaches one who is held behind sooner, not in a clip or from another buffer either.
    long untilMicros = nowMicros - Math.max(delayMicros, player.heldBehindMicros);
    if (liveView != null && (live == null || live.isLost())) {
      stop(live);
      live =
          broadcaster.newFeed(
              liveView,
              delayMicros == 0 ? broadcaster.newestMicros() : untilMicros,
              Long.MAX_VALUE);
    }
    long readBytes = 0;
    if (live != null && live.spool().waitingBytes() < MOST_WAITING_BYTES) {
      readBytes = live.cut(untilMicros, budgetBytes);
    }
    if (clip != null && clip.isLost()) {
      clip.stop();
    }
    if (clip != null && clip.spool().waitingBytes() < mostWaitingClipBytes) {
      readBytes += clip.cut(untilMicros, budgetBytes);
    }
    return readBytes;
  }

  /** Sends as much as the connection has room for. */
  void send() {
    Player.Presence presence = player.presence;
    if (presence == null || (clip == null && live == null)) {
      return;
    }
    int windowBytes = Math.min(WINDOW_BYTES, presence.limits().serverMessageBytes() / 2);
    long roomBytes = windowBytes - presence.stats().backlogBytes();
    int pieceBytes = windowBytes / PIECES_PER_WINDOW;
    roomBytes = send(schema, Line.Stream.SCHEMA, roomBytes, pieceBytes);
    if (schema.isDone() && live != null) {
      roomBytes = send(live.spool(), Line.Stream.LIVE, roomBytes, pieceBytes);
      live = live.spool().isDone() ? null : live;
    }
    if (schema.isDone() && clip != null) {
      send(clip.spool(), Line.Stream.CLIP, roomBytes, pieceBytes);
      clip = clip.spool().isDone() ? null : clip;
    }
  }

  private long send(Spool spool, Line.Stream stream, long roomBytes, int pieceBytes) {
    long left = roomBytes;
    for (int sent = 1; left > 0 && sent > 0; left -= sent) {
      sent = spool.send(line, stream, pieceBytes);
    }
    return left;
  }
}
