package dev.ghostline.examples.blaster.rules;

import dev.ghostline.NetServer;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.ReplayBuffer;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The server's recorder and its kill-cam. Both are off until they are started. */
public final class Cameras implements AutoCloseable {
  /** Together a little less than the wait for the next life. */
  private static final Duration BEFORE_THE_KILL = Duration.ofMillis(2100);

  private static final Duration AFTER_THE_KILL = Duration.ofMillis(700);

  private @Nullable Recorder recorder;
  private @Nullable ReplayBuffer buffer;

  Cameras() {}

  /** Records everything from the next tick on, with a mark for each elimination. */
  public void record(NetServer server, Path file) {
    recorder = Recorder.start(server, file);
  }

  /** From now on, shows each eliminated player their last moments through the attacker's eyes. */
  public void startKillCam(NetServer server) {
    buffer = ReplayBuffer.start(server, BEFORE_THE_KILL);
  }

  void onElimination(BlasterPlayer attacker, BlasterPlayer victim, Attack attack) {
    if (recorder != null) {
      recorder.mark(attacker.name() + " eliminates " + victim.name());
    }
    // A host's bots are clients over memory, and have no screen.
    if (buffer != null && victim.controller().remoteAddress() instanceof InetSocketAddress) {
      // The conditions bring the attacker's aim, which the victim was sent anyway, but not their
      // ammo.
      Perspective eyes =
          Perspective.of(attacker.controller())
              .withConditions()
              .withViewLag(Duration.ofNanos((long) (attack.lag() * 1e9)));
      buffer.sendClip(victim.controller(), eyes, BEFORE_THE_KILL, AFTER_THE_KILL);
    }
  }

  /** Waits until the recording's file is whole. */
  @Override
  public void close() {
    if (recorder != null) {
      recorder.close();
    }
  }
}
