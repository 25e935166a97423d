package dev.ghostline.gameplay.rewind;

import dev.ghostline.PlayerController;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** How far back each player may shoot. */
final class Shooters {
  /** For jitter, a lost packet, and the wait for the server's next step. */
  private static final double SLACK_SECONDS = 0.1;

  /** Rewind comes back only well below the threshold, so that it does not flicker. */
  private static final double RECOVERY = 0.85;

  private static final class Shooter {
    final PlayerController player;
    double lastShot = Double.NEGATIVE_INFINITY;
    boolean highPing;

    Shooter(PlayerController player) {
      this.player = player;
    }
  }

  private final Map<PlayerController, Shooter> byPlayer = new HashMap<>();
  private final List<Shooter> all = new ArrayList<>();
  private final BiConsumer<PlayerController, Boolean> onHighPing;
  double maxRewind = 0.4;
  double maxViewBuffer = 0.15;
  double pingThreshold = 0.25;

  Shooters(BiConsumer<PlayerController, Boolean> onHighPing) {
    this.onHighPing = onHighPing;
  }

  /** Whether their ping is too high. It is watched from the first time that this is asked. */
  boolean hasHighPing(PlayerController player) {
    return watch(player).highPing;
  }

  private Shooter watch(PlayerController player) {
    Shooter shooter = byPlayer.get(player);
    if (shooter == null) {
      shooter = new Shooter(player);
      byPlayer.put(player, shooter);
      all.add(shooter);
      judge(shooter);
    }
    return shooter;
  }

  void review() {
    for (int i = all.size() - 1; i >= 0; i--) {
      Shooter shooter = all.get(i);
      if (shooter.player.isDestroyed()) {
        byPlayer.remove(all.remove(i).player);
      } else {
        judge(shooter);
      }
    }
  }

  private void judge(Shooter shooter) {
    boolean high = shooter.player.roundTrip() > pingThreshold * (shooter.highPing ? RECOVERY : 1);
    if (high != shooter.highPing && shooter.player.isConnected()) {
      shooter.highPing = high;
      onHighPing.accept(shooter.player, high);
    }
  }

  double shotTime(PlayerController player, double claimed, double now) {
    Shooter shooter = watch(player);
    // The minimum, because holding back some packets raises the mean at no cost to the client.
    double furthest = Math.min(maxRewind, player.minRoundTrip() + maxViewBuffer + SLACK_SECONDS);
    double time = !shooter.highPing && claimed < now ? Math.max(claimed, now - furthest) : now;
    shooter.lastShot = Math.max(shooter.lastShot, time);
    return shooter.lastShot;
  }
}
