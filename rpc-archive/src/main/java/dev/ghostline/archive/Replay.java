package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.archive.internal.replay.format.ByteSource;
import dev.ghostline.archive.internal.replay.format.FileSource;
import dev.ghostline.archive.internal.replay.format.ReplayErrors;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.ActorRecord;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.play.Playhead;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.internal.util.Facades;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.internal.world.WorldFactory;
import dev.ghostline.net.Registration;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Plays a recording into a world of the game's own classes, with no server. That world behaves as a
 * client's, but reads no input and sends nothing. It is empty until the first {@link #advance} or
 * {@link #seek}, so add listeners and place the level before that. Game thread: the first to play
 * it.
 *
 * <p>Whatever reads the recording throws an {@link ArchiveException} if that is damaged, and the
 * replay then plays no further.
 */
public final class Replay implements AutoCloseable {
  /**
   * A live view that has more than this waiting plays a little faster; with much more, it jumps.
   */
  private static final long LIVE_BUFFER_NS = 200 * Nanos.MILLISECOND;

  private static final long LIVE_JUMP_NS = 2 * Nanos.SECOND;
  private static final double LIVE_HASTE = 1.25;

  private final String name;
  private final boolean live;
  private final Playhead playhead;
  private final Scene scene;
  private final World world;
  private double speed = 1;
  private boolean paused;
  private boolean playing;
  private boolean closed;
  private @Nullable ArchiveException failure;

  private Replay(
      Builder builder, String name, ByteSource source, @Nullable Catalog known, boolean live) {
    this.name = name;
    this.live = live;
    ReplayIndex index = new ReplayIndex(source, new MemoryBudget(builder.memoryBytes), known);
    WorldFactory<World> factory = Facades.engineOf(builder.schema);
    playhead = new Playhead(factory.types(), index);
    scene = playhead.scene;
    world = factory.worldOf().apply(scene, builder.services);
  }

  /**
   * Opens a file, which may still be growing, and checks all of it that is there.
   *
   * @throws ArchiveException if it cannot be read, is damaged, is no replay or of a later format,
   *     or has a class that has changed in a way that cannot be bridged
   */
  public static Replay open(Schema schema, Path file) {
    return builder(schema).open(file);
  }

  /** Starts on a replay with settings of its own. */
  public static Builder builder(Schema schema) {
    return new Builder(schema);
  }

  /** Its actors. It is the same object after any seek. */
  public World world() {
    return world;
  }

  /** Listens for what the game's hooks throw. With no listener it is logged. */
  public Registration onError(Consumer<Throwable> listener) {
    scene.thread().check();
    return scene.errors().errorListeners().add(listener)::run;
  }

  /** From the first frame to the last that is there now. */
  public Duration length() {
    refresh();
    return Duration.ofNanos(playhead.lengthNs());
  }

  /** How far from the start it is. */
  public Duration position() {
    scene.thread().check();
    return Duration.ofNanos(playhead.positionNs());
  }

  /** Whether no more will come. That is false for a growing file, and for one that was cut off. */
  public boolean isWhole() {
    refresh();
    return playhead.index.isWhole();
  }

  /** Whether it is a spectator's view, which forgets what it has played and so cannot seek back. */
  public boolean isLive() {
    return live;
  }

  /** The marks that are there now, in their order. */
  public List<Mark> marks() {
    refresh();
    ReplayIndex index = playhead.index;
    return index.marks().stream()
        .map(
            mark ->
                new Mark(
                    mark.name(),
                    Duration.ofNanos((mark.micros() - index.startMicros) * Nanos.MICROSECOND)))
        .toList();
  }

  /**
   * Lets this much time pass, times the speed. Every frame on the way is shown with its calls, and
   * the actors tick once for each. It waits at the end of what there is, and while a level loads.
   *
   * @throws IllegalArgumentException if the time is negative
   * @throws IllegalStateException if it is closed, or from one of its own hooks
   */
  public void advance(Duration elapsed) {
    if (elapsed.isNegative()) {
      throw new IllegalArgumentException("A replay cannot advance by " + elapsed + "; use seek");
    }
    play(() -> advance(paused ? 0 : (long) (Nanos.of(elapsed) * speed)));
  }

  private void advance(long elapsedNs) {
    if (live || elapsedNs > playhead.lengthNs() - playhead.positionNs()) {
      playhead.index.refresh();
    }
    long waitingNs = live ? playhead.lengthNs() - playhead.positionNs() - elapsedNs : 0;
    if (waitingNs > LIVE_JUMP_NS && !paused) {
      playhead.seek(playhead.lengthNs() - LIVE_BUFFER_NS);
    } else {
      playhead.advance(waitingNs > LIVE_BUFFER_NS ? (long) (elapsedNs * LIVE_HASTE) : elapsedNs);
    }
  }

  /**
   * Plays up to the next recorded frame, even while it is paused. Returns false if there is none.
   */
  public boolean step() {
    long before = playhead.positionNs();
    play(
        () -> {
          playhead.index.refresh();
          playhead.advance(playhead.untilNextFrameNs());
        });
    return playhead.positionNs() > before;
  }

  /**
   * Jumps to a time, or to the nearer end, and fires none of the calls that it passes. The actors
   * end with {@code EndReason.TRAVEL} and come back as new objects, but for placed ones.
   *
   * @throws IllegalStateException if it is closed, or from one of its own hooks
   */
  public void seek(Duration time) {
    play(
        () -> {
          playhead.index.refresh();
          playhead.seek(
              Math.max(live ? playhead.positionNs() : 0, time.isNegative() ? 0 : Nanos.of(time)));
        });
  }

  /** What {@link #advance} multiplies by; 1 at first. */
  public double speed() {
    return speed;
  }

  /**
   * Sets the speed.
   *
   * @throws IllegalArgumentException unless it is positive and finite
   */
  public void setSpeed(double factor) {
    scene.thread().check();
    speed = Exposure.requirePositive("speed", factor);
  }

  /** Whether {@link #advance} lets no time pass. */
  public boolean isPaused() {
    return paused;
  }

  /** Pauses, or plays on. */
  public void setPaused(boolean pause) {
    scene.thread().check();
    paused = pause;
  }

  /** The players who can be followed at this position, as their controllers' ids, oldest first. */
  public List<Long> players() {
    scene.thread().check();
    return playhead.state().actors().stream()
        .filter(actor -> actor.root().layout.isController && actor.root().ending == null)
        .map(actor -> actor.id)
        .toList();
  }

  /** The player who owns one of its actors, such as a pawn; 0 if none is recorded. */
  public long playerOf(Actor actor) {
    scene.thread().check();
    ActorRecord recorded = playhead.state().actor(actor.netId());
    return recorded == null ? 0 : recorded.player;
  }

  /** The player whom it follows, or 0. At first that is the one whose view was recorded, if any. */
  public long followed() {
    scene.thread().check();
    return playhead.followed();
  }

  /**
   * Follows a player, or with 0 nobody. The world then has their controller while they are in the
   * match, what they own is locally owned, and their {@code @Client} calls run. A change rebuilds
   * the world as a seek does.
   *
   * @throws IllegalStateException if it is closed, or from one of its own hooks
   */
  public void follow(long player) {
    play(() -> playhead.follow(Math.max(0, player)));
  }

  /** Has a live view that nobody plays forget what it has missed. */
  void skipToTheEnd() {
    if (!playing) {
      play(
          () -> {
            playhead.index.refresh();
            playhead.jumpTo(playhead.lengthNs());
          });
    }
  }

  private void refresh() {
    scene.thread().check();
    if (!closed && failure == null) {
      read(playhead.index::refresh);
    }
  }

  private void play(Runnable work) {
    scene.thread().claim();
    if (closed || playing) {
      throw new IllegalStateException(
          closed ? name + " is closed" : "A hook tried to move the replay that runs it");
    }
    if (failure != null) {
      throw new ArchiveException(requireNonNull(failure.getMessage()), failure);
    }
    playing = true;
    scene.inTick = true;
    try {
      read(work);
      if (live) {
        playhead.discardPlayed();
      }
    } finally {
      scene.inTick = false;
      scene.errors().reportPostponed();
      playing = false;
      if (closed) {
        playhead.close();
      }
    }
    scene.errors().rethrowOutOfMemory();
  }

  private void read(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException error) {
      RuntimeException explained = ReplayErrors.explain(name, error);
      failure = explained instanceof ArchiveException lasting ? lasting : failure;
      throw explained;
    }
  }

  /**
   * Ends every actor, and closes the file. From one of its own hooks it stops all further hooks at
   * once, and does the rest when they have returned. Closing again does nothing.
   */
  @Override
  public void close() {
    if (!closed) {
      scene.thread().claimFromTheDead();
      closed = true;
      scene.halt();
      if (!playing) {
        playhead.close();
      }
    }
  }

  /** A replay's settings. One thread at a time. */
  public static final class Builder {
    private final Schema schema;
    private final Map<Class<?>, Object> services = new HashMap<>();
    long memoryBytes = MemoryBudget.usualBytes();

    private Builder(Schema schema) {
      this.schema = requireNonNull(schema);
    }

    /**
     * Makes something of the game's, such as its audio, available through {@link World#service}.
     */
    public <S> Builder service(Class<S> type, S service) {
      services.put(type, requireNonNull(service));
      return this;
    }

    /**
     * Sets about how much of the heap a recording may ask for; by default a quarter of it.
     *
     * @throws IllegalArgumentException unless it is positive
     */
    public Builder memoryLimit(long bytes) {
      memoryBytes = (long) Exposure.requirePositive("memory limit", (double) bytes);
      return this;
    }

    /** As {@link Replay#open}. */
    public Replay open(Path file) {
      String name = "The replay " + file;
      return open(name, ReplayErrors.explained(name, () -> new FileSource(file)), null, false);
    }

    Replay open(String name, ByteSource source, @Nullable Catalog known, boolean live) {
      try {
        return new Replay(this, name, source, known, live);
      } catch (RuntimeException error) {
        source.close();
        throw ReplayErrors.explain(name, error);
      }
    }
  }
}
