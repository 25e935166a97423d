package dev.ghostline.archive.internal.replay.play;

import dev.ghostline.archive.internal.replay.format.FrameCursor;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.archive.internal.replay.model.ReplayState;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Ending;
import dev.ghostline.internal.world.Entity;
import dev.ghostline.internal.world.Itinerary;
import dev.ghostline.internal.world.Level;
import dev.ghostline.internal.world.Scene;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The position in a replay, and the world that shows it. Playing shows each frame and ticks the
 * actors once for it. A seek decodes without the world, and then builds that anew.
 */
public final class Playhead {
  /** What the world must still be shown before time can go on. */
  private enum Due {
    NOTHING,
    /** The frame that was read last. */
    FRAME,
    /** All of the state, once the world has been cleared. */
    CLEARING,
    WHOLE
  }

  public final Scene scene;
  public final ReplayIndex index;

  private final OfflineClient client;
  private final Projector projector;
  private final FrameCursor cursor;

  /** The local actors that the game made to set a level up, and not because of what was played. */
  private final Set<Entity> fixtures = new HashSet<>();

  /** How the game placed the first level's actors, which no travel will ask it to do again. */
  private final Long2ObjectLinkedOpenHashMap<Runnable> firstPlacings =
      new Long2ObjectLinkedOpenHashMap<>();

  private Due due = Due.CLEARING;
  private long positionNs;
  private long tickedMicros;
  private boolean levelIsNew = true;
  private boolean loadFailed;

  /** The player whom the game has chosen to follow, or -1 for the recording's own. */
  private long chosen = -1;

  public Playhead(TypeTable types, ReplayIndex index) {
    this.index = index;
    client = new OfflineClient(types);
    scene = client.scene;
    projector = new Projector(client, index.catalog);
    cursor = new FrameCursor(index);
    scene
        .itinerary()
        .setListener(
            new Itinerary.Listener() {
              @Override
              public void onFailed() {
                loadFailed = true;
              }
            });
    jumpTo(0);
  }

  public ReplayState state() {
    return cursor.state();
  }

  public long positionNs() {
    return positionNs;
  }

  public long lengthNs() {
    return (index.endMicros() - index.startMicros) * Nanos.MICROSECOND;
  }

  public long followed() {
    return chosen < 0 ? state().followed : chosen;
  }

  /** Lets the source forget what has been played. */
  public void discardPlayed() {
    index.source.discardBefore(cursor.offset());
  }

  /** Rounds up, since the frames' times were rounded down. */
  private long microsAt(long ns) {
    return index.startMicros + (ns + Nanos.MICROSECOND - 1) / Nanos.MICROSECOND;
  }

  public void follow(long player) {
    chosen = player;
    if (followed() != projector.followed) {
      seek(positionNs);
    }
  }

  /** Moves without showing anything yet. */
  public void jumpTo(long targetNs) {
    positionNs = Math.max(0, Math.min(targetNs, lengthNs()));
    cursor.seek(microsAt(positionNs));
    due = Due.CLEARING;
  }

  public void seek(long targetNs) {
    jumpTo(targetNs);
    catchUp();
  }

  /** How far it is to the next frame; 0 if none is known. */
  public long untilNextFrameNs() {
    long next = cursor.nextMicros();
    return next == FrameCursor.NONE
        ? 0
        : (next - index.startMicros) * Nanos.MICROSECOND - positionNs;
  }

  /** Stops early at the end of what is known, and at a level that is loading. */
  public void advance(long elapsedNs) {
    long targetNs = positionNs + Math.min(elapsedNs, lengthNs() - positionNs);
    while (catchUp()) {
      if (cursor.nextMicros() > microsAt(targetNs)) {
        positionNs = targetNs;
        setTime(microsAt(targetNs));
        tickIfTimeHasPassed();
        return;
      }
      cursor.readFrame();
      positionNs = Math.min(targetNs, (state().micros - index.startMicros) * Nanos.MICROSECOND);
      due = Due.FRAME;
    }
  }

  /** Shows what is due, and returns false if that must wait. */
  private boolean catchUp() {
    client.runTasks();
    if (due == Due.FRAME && followed() != projector.followed) {
      // The first frame of another's view: nothing on the screen leads up to it.
      state().endFrame();
      due = Due.CLEARING;
    }
    if (due == Due.CLEARING) {
      clear();
    } else if (due == Due.FRAME) {
      setTime(state().micros);
    }
    if (due != Due.NOTHING && enterLevel()) {
      show();
    }
    if (loadFailed) {
      throw new Refusal(
          "cannot go on: the game could not load the level \""
              + PeerText.escape(state().level)
              + "\"");
    }
    return due == Due.NOTHING && !scene.isHalted();
  }

  private void clear() {
    projector.clear(state());
    List<Entity> entities = levelIsNew ? List.of() : scene.entities(Object.class);
    for (int i = entities.size() - 1; i >= 0; i--) {
      Entity entity = entities.get(i);
      if (entity.isLocal() && !entity.survivesTravel() && !fixtures.contains(entity)) {
        scene.lifecycle().end(entity, Ending.TRAVEL);
      }
    }
    projector.followed = followed();
    tickedMicros = microsAt(positionNs);
    scene.serverMicros = tickedMicros;
    // What is kept for one frame is filed under this clock.
    scene.localNs += Nanos.MICROSECOND;
    setTime(tickedMicros);
    scene.timeJumps++;
    due = Due.WHOLE;
  }

  /** Travels if the state is in another level, and returns whether the game has loaded that. */
  private boolean enterLevel() {
    ReplayState state = state();
    Level level = scene.itinerary().level();
    if (level.epoch != state.epoch) {
      if (level.epoch == 0) {
        firstPlacings.putAll(client.placings);
      }
      client.placings.clear();
      client.placings.putAll(state.epoch == 0 ? firstPlacings : Map.of());
      levelIsNew = true;
      scene.itinerary().moveTo(state.level, state.epoch, projector::leaveBehind);
      client.runTasks();
    }
    return scene.itinerary().level().isReady() && !scene.isHalted();
  }

  private void show() {
    if (levelIsNew) {
      levelIsNew = false;
      fixtures.clear();
      scene.entities(Object.class).stream().filter(Entity::isLocal).forEach(fixtures::add);
    }
    Due shown = due;
    due = Due.NOTHING;
    if (shown == Due.WHOLE) {
      // At the start they end as they do for a client that joins late.
      projector.showWhole(state(), scene.timeJumps == 1 ? Ending.DESTROYED : Ending.TRAVEL);
      client.tick(0);
    } else {
      projector.showFrame(state());
      if (cursor.nextMicros() > state().micros) {
        tickIfTimeHasPassed();
      }
    }
  }

  private void setTime(long micros) {
    scene.localNs += Math.max(0, micros - scene.serverMicros) * Nanos.MICROSECOND;
    scene.serverMicros = Math.max(scene.serverMicros, micros);
    scene.estimatedMicros = scene.serverMicros;
    scene.heardMicros = state().micros;
    scene.serverTickNs = state().tickMicros * Nanos.MICROSECOND;
    scene.viewLagMicros = state().viewLagMicros;
  }

  private void tickIfTimeHasPassed() {
    long elapsedMicros = scene.serverMicros - tickedMicros;
    tickedMicros = scene.serverMicros;
    if (elapsedMicros > 0) {
      client.tick((float) Nanos.toSeconds(elapsedMicros * Nanos.MICROSECOND));
    }
  }

  /** Ends every actor, as a disconnect does. */
  public void close() {
    scene.halt();
    try {
      scene.lifecycle().endAll();
    } finally {
      index.source.close();
    }
  }
}
