package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.archive.internal.replay.stream.Broadcaster;
import dev.ghostline.archive.internal.replay.stream.Subscriber;
import dev.ghostline.archive.internal.vault.Engine;
import dev.ghostline.internal.server.ServerLoop;
import dev.ghostline.internal.util.Nanos;
import dev.ghostline.internal.world.Exposure;
import dev.ghostline.internal.world.Part;
import dev.ghostline.internal.world.Player;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.net.Registration;
import dev.ghostline.spi.NetType;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a server's last seconds in memory, and sends players clips and live views of them. Both
 * ends need {@link ReplayChannel} in their schema, and a client gets each as a {@link Replay}. Game
 * thread.
 *
 * <p>A method that takes a player throws {@link IllegalArgumentException} if they are of another
 * world. One who has left, or whose build has no channel, is sent nothing.
 */
public final class ReplayBuffer implements AutoCloseable {
  private static final long USUAL_BYTES = 64 << 20;

  private final World world;
  private final Scene scene;
  private final Duration kept;
  private final Broadcaster broadcaster;
  private final Registration turns;

  private ReplayBuffer(NetServer server, Duration kept, long mostBytes) {
    if (server.isClosed()) {
      throw new IllegalStateException("This NetServer is closed");
    }
    ServerLoop loop = Engine.serverOf(server.world());
    world = server.world();
    scene = loop.scene;
    this.kept = kept;
    scene.checkMutable();
    scene.types().require(NetType.of(ReplayChannel.class));
    broadcaster = new Broadcaster(loop, microsOf("time to keep", kept), mostBytes);
    turns = world.afterTick(this::takeTurns);
  }

  private void takeTurns() {
    broadcaster.takeTurns();
    if (broadcaster.isDone()) {
      turns.remove();
    }
  }

  /**
   * Starts to keep this much of the past, in at most 64 MiB.
   *
   * @throws IllegalArgumentException if the time is negative, or the schema has no channel
   */
  public static ReplayBuffer start(NetServer server, Duration kept) {
    return start(server, kept, USUAL_BYTES);
  }

  /**
   * The same with another limit. If that is too low, it keeps less, and tells {@code onError} once.
   */
  public static ReplayBuffer start(NetServer server, Duration kept, long mostBytes) {
    return new ReplayBuffer(
        server, kept, (long) Exposure.requirePositive("memory limit", (double) mostBytes));
  }

  /**
   * Sends a player a clip of the time around this moment, or of as much as is kept. What lies ahead
   * follows as it happens. It ends any clip that they are still being sent.
   *
   * @throws IllegalArgumentException if a time is negative
   */
  public void sendClip(
      PlayerController recipient, Perspective perspective, Duration before, Duration after) {
    long fromMicros = scene.serverMicros - microsOf("time before", before);
    long toMicros = scene.serverMicros + microsOf("time after", after);
    Subscriber subscriber = subscriberOf(recipient);
    if (subscriber != null) {
      subscriber.sendClip(perspective.viewFor(recipient.netId()), fromMicros, toMicros);
    }
  }

  /**
   * Sends a player a live view, or changes theirs. With a delay they get nothing that is newer, and
   * their own world has only what they own. They stay so until {@link #stopSpectating}, even over a
   * rejoin.
   *
   * @throws IllegalArgumentException if the delay is negative, or longer than what is kept
   */
  public void spectate(PlayerController spectator, Perspective perspective, Duration delay) {
    long delayMicros = microsOf("delay", delay);
    if (delay.compareTo(kept) > 0) {
      throw new IllegalArgumentException(
          "A spectator cannot be " + delay + " behind a buffer that keeps " + kept);
    }
    Subscriber subscriber = subscriberOf(spectator);
    if (subscriber != null) {
      subscriber.spectate(perspective.viewFor(spectator.netId()), delayMicros);
    }
    broadcaster.holdBehind(playerOf(spectator), delayMicros);
  }

  /** Ends a player's live view, and gives them the world as it is now again. */
  public void stopSpectating(PlayerController spectator) {
    Player player = playerOf(spectator);
    Subscriber subscriber = broadcaster.find(player);
    if (subscriber != null) {
      subscriber.stopSpectating();
    }
    broadcaster.holdBehind(player, 0);
  }

  private Player playerOf(PlayerController controller) {
    scene.checkMutable();
    if (controller.world() != world) {
      throw new IllegalArgumentException(controller + " is not in this server's world");
    }
    return requireNonNull(Part.of(controller).entity().owningPlayer());
  }

  private @Nullable Subscriber subscriberOf(PlayerController controller) {
    Player player = playerOf(controller);
    if (broadcaster.isClosed() && !scene.isHalted()) {
      throw new IllegalStateException("This replay buffer is closed");
    }
    return player.left || scene.isHalted() || !player.build().has(NetType.of(ReplayChannel.class))
        ? null
        : broadcaster.subscriberOf(player, () -> ReplayChannel.lineTo(controller));
  }

  private static long microsOf(String what, Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("The " + what + " cannot be negative, but is " + time);
    }
    return Nanos.of(time) / Nanos.MICROSECOND;
  }

  /**
   * Keeps no more, and ends all clips and live views. Those who are held behind still get nothing
   * live.
   */
  @Override
  public void close() {
    if (!broadcaster.isClosed()) {
      scene.checkMutable();
      broadcaster.close();
    }
  }
}
