package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.utils.Align;
import dev.ghostline.NetClient;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.gameplay.interpolation.ViewClock;
import dev.ghostline.net.ConnectionStats;
import java.util.List;

/** The connection's figures, renewed once a second. */
final class NetPanel {
  private List<String> lines = List.of();
  private ConnectionStats last = ConnectionStats.NONE;
  private double measuredAt = Double.NEGATIVE_INFINITY;

  void draw(Canvas canvas, NetClient client, BlasterPlayer me) {
    double now = client.world().serverTime();
    if (now - measuredAt >= 1) {
      measure(client, me, now - measuredAt);
      measuredAt = now;
    }
    canvas.rect(14, 636 - 20 * lines.size() - 10, 270, 20 * lines.size() + 16, Palette.PANEL);
    for (int i = 0; i < lines.size(); i++) {
      canvas.text(lines.get(i), 24, 624 - 20 * i, 1, Palette.DIM, Align.left);
    }
  }

  private void measure(NetClient client, BlasterPlayer me, double seconds) {
    ConnectionStats stats = client.connectionStats();
    Fighter self = me.fighter();
    lines =
        List.of(
            "Round trip "
                + stats.roundTrip().toMillis()
                + " ms, jitter "
                + stats.jitter().toMillis()
                + " ms",
            "Loss " + Math.round(100 * stats.loss()) + "%",
            "Payload down "
                + kbit(stats.bytesReceived() - last.bytesReceived(), seconds)
                + ", up "
                + kbit(stats.bytesSent() - last.bytesSent(), seconds)
                + " kbit/s",
            "Others are drawn "
                + Math.round(1000 * ViewClock.of(client.world()).delay())
                + " ms ago",
            "Corrections in this life: " + (self == null ? 0 : self.corrections()),
            "Hits confirmed: " + me.claims.confirmed() + " of " + me.claims.claimed(),
            "Rewound boxes: green hit, red miss",
            Gdx.graphics.getFramesPerSecond() + " frames a second");
    last = stats;
  }

  private static long kbit(long bytes, double seconds) {
    return Math.round(bytes * 8 / seconds / 1000);
  }
}
