package dev.ghostline.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ghostline.NetClient;
import dev.ghostline.NetEndpoint;
import dev.ghostline.NetServer;
import dev.ghostline.World;
import dev.ghostline.archive.internal.replay.format.ReplayEncoder;
import dev.ghostline.archive.internal.replay.model.Catalog;
import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.archive.internal.replay.record.ClientTap;
import dev.ghostline.archive.internal.replay.record.Recording;
import dev.ghostline.archive.internal.replay.record.ServerTap;
import dev.ghostline.archive.internal.replay.record.Tap;
import dev.ghostline.archive.internal.replay.record.Tape;
import dev.ghostline.archive.internal.replay.record.View;
import dev.ghostline.archive.internal.replay.record.ViewFilter;
import dev.ghostline.archive.internal.vault.Engine;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.internal.client.ClientLoop;
import dev.ghostline.internal.endpoint.Loop;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.internal.world.Scene;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Records a server or a client to a file, which a {@link Replay} plays. It takes no player's place.
 * The game thread only copies what each tick changed, and a thread of the recorder's own encodes
 * and writes it. Game thread.
 *
 * <p>If the disk is full or too slow, the recording ends, {@code onError} hears why, and the match
 * goes on. The file then plays as far as it got, as it does if the process is killed.
 */
public final class Recorder implements AutoCloseable {
  private final Path file;
  private final Scene scene;
  private final Recording recording;
  private final Tap tap;

  private Recorder(NetEndpoint endpoint, Path file, @Nullable View view) {
    if (endpoint.isClosed()) {
      throw new IllegalStateException("This " + endpoint.getClass().getSimpleName() + " is closed");
    }
    World world = endpoint.world();
    Loop loop = world.isClient() ? Engine.clientOf(world) : Engine.serverOf(world);
    this.file = file;
    scene = loop.scene;
    scene.checkMutable();
    Catalog catalog = new Catalog(scene.types().description());
    ViewFilter filter = view == null ? null : new ViewFilter(catalog, scene.types(), view);
    recording = new Recording(catalog, filter, create(file));
    tap =
        loop instanceof ServerLoop server
            ? new ServerTap(server, /* withSights= */ filter != null, new Deck())
            : new ClientTap((ClientLoop) loop, new Deck());
    tap.start();
  }

  /**
   * Records everything: every actor, property and call, <b>with every player's secrets</b>. The
   * first frame is the next tick's. A file that is there is replaced.
   *
   * @throws ArchiveException if the file cannot be created
   */
  public static Recorder start(NetServer server, Path file) {
    return new Recorder(server, file, null);
  }

  /** Records what one perspective shows, as for a file that anyone may download. */
  public static Recorder start(NetServer server, Path file, Perspective perspective) {
    View view = perspective.viewFor(0);
    return new Recorder(server, file, view.hidesNothing() ? null : view);
  }

  /**
   * Records what a client is sent. Its replay follows that client's player. It ends if the client
   * moves to another server.
   */
  public static Recorder start(NetClient client, Path file) {
    return new Recorder(client, file, null);
  }

  private static WritableByteChannel create(Path file) {
    try {
      return Files.newByteChannel(
          file,
          StandardOpenOption.CREATE,
          StandardOpenOption.TRUNCATE_EXISTING,
          StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw new ArchiveException("The replay " + file + " cannot be created: " + e, e);
    }
  }

  /**
   * Names this moment, or between two ticks the next. It does nothing once the recording has ended.
   *
   * @throws IllegalArgumentException if the name has more than 256 bytes
   */
  public void mark(String name) {
    scene.thread().check();
    int bytes = name.getBytes(UTF_8).length;
    if (bytes > ReplayEncoder.MOST_MARK_BYTES) {
      throw new IllegalArgumentException(
          "A mark has at most "
              + ReplayEncoder.MOST_MARK_BYTES
              + " bytes, but this one has "
              + bytes);
    }
    if (!tap.isStopped()) {
      tap.mark(name);
    }
  }

  /** False once it has been stopped, has failed, or its server or client has closed. */
  public boolean isRecording() {
    scene.thread().check();
    return !tap.isStopped() && !recording.done.isDone();
  }

  /**
   * Has the ticks so far written without waiting for their block to fill.
   *
   * @return completes on the recorder's thread once a replay can read them, or fails as the
   *     recording does
   */
  public CompletableFuture<Void> flush() {
    return explained(recording.flush());
  }

  /**
   * Ends the recording, and does not wait for the disk. Closing its server or client does the same.
   *
   * @return completes on the recorder's thread once the file is whole, or fails with an {@link
   *     ArchiveException}
   */
  public CompletableFuture<Void> stop() {
    if (!tap.isStopped()) {
      scene.checkMutable();
      tap.stop();
    }
    return explained(recording.done);
  }

  /**
   * {@linkplain #stop Stops}, and waits until the file is whole; but not for a disk that takes
   * nothing for five seconds. Call it before the process ends.
   *
   * @throws ArchiveException if the recording has failed, now or earlier
   */
  @Override
  public void close() {
    var unused = stop();
    recording.await();
    Throwable cause = recording.failure();
    if (cause != null) {
      throw explain(cause);
    }
  }

  private CompletableFuture<Void> explained(CompletableFuture<Void> outcome) {
    return outcome.exceptionally(
        unused -> {
          throw explain(requireNonNull(recording.failure()));
        });
  }

  private ArchiveException explain(Throwable cause) {
    String why =
        cause instanceof Refusal
            ? "it " + cause.getMessage()
            : cause instanceof IOException ? cause.getMessage() : cause.toString();
    return new ArchiveException("The recording to " + file + " has ended early: " + why, cause);
  }

  private final class Deck implements Tape.Deck {
    @Override
    public void accept(Tape tape) {
      recording.add(tape);
      Throwable cause = recording.failure();
      if (cause != null) {
        tap.end(cause);
      }
    }

    @Override
    public void onEnd(@Nullable Throwable cause) {
      recording.end(cause);
      if (cause != null) {
        scene.errors().reportLater(explain(cause));
      }
    }
  }
}
