package dev.ghostline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.inspector.Inspector;
import dev.ghostline.inspector.Snapshot;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class InspectorAllocationTest {
  private static final int WARM_UP_TICKS = 2000;

  @Test
  void onlyTheTickThatTakesASnapshotAllocates() {
    Schema schema = Schema.of(Turret.class, Body.class);
    PipeTransport pipe = new PipeTransport(1);
    try (NetServer server = NetServer.builder(schema).plaintext().listen(pipe);
        NetClient client =
            NetClient.builder(schema).plaintext().connect(pipe.attach(2), server.localAddress());
        Inspector inspector = Inspector.attach(server)) {
      server.onJoin(player -> player.world().spawn(Turret.class, player));
      List<Body> bodies =
          Stream.generate(() -> server.world().spawn(Body.class)).limit(30).toList();
      Turret gone = server.world().spawn(Turret.class);
      gone.destroy();
      Random random = new Random(1);
      ThreadMXBean threads = Measures.threads();
      long allocated = 0;
      for (int tick = 0; tick < WARM_UP_TICKS + 300; tick++) {
        client.world().actors(Turret.class).forEach(turret -> turret.aim(1, 2, 3, false));
        client.tick();
        bodies.forEach(body -> body.x = random.nextFloat(1000));
        List<Turret> turrets = server.world().actors(Turret.class);
        Snapshot last = inspector.snapshot();
        long before = threads.getCurrentThreadAllocatedBytes();
        gone.flash(1, 2, 3, false);
        for (int i = 0; i < turrets.size(); i++) {
          turrets.get(i).flash(1, 2, 3, false);
        }
        server.tick();
        long bytes = threads.getCurrentThreadAllocatedBytes() - before;
        allocated +=
            tick >= WARM_UP_TICKS && inspector.snapshot().time() == last.time() ? bytes : 0;
        pipe.idle(1_000_000_000 / 60);
      }

      assertThat(inspector.snapshot().traffic().methods())
          .containsKeys("Turret.aim", "Turret.flash");
      assertThat(inspector.snapshot().traffic().properties()).containsKey("Body.x");
      assertThat(inspector.snapshot().drops()).isNotEmpty();
      assertThat(allocated).isZero();
    }
  }
}
