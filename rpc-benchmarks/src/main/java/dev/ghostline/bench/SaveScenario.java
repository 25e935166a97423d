package dev.ghostline.bench;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.ghostline.Actor;
import dev.ghostline.World;
import dev.ghostline.archive.Saves;
import dev.ghostline.bench.save.Settlement;
import dev.ghostline.testing.SimulatedGame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.DeflaterOutputStream;

/** Saves and restores a world of 50,000 actors, beside Kryo and beside a tenth of it. */
final class SaveScenario {
  private static final int ACTORS = 50_000;
  private static final int WARM_UP_ROUNDS = 8;
  private static final int ROUNDS = 15;

  private SaveScenario() {}

  /** One world, and the times that it took in each round. */
  private static final class Trial {
    final int actors;
    final World world = emptyWorld();
    final List<Long> pauseNs = new ArrayList<>();
    final List<Long> writeNs = new ArrayList<>();
    final List<Long> restoreNs = new ArrayList<>();
    final List<Long> kryoNs = new ArrayList<>();
    final Output output = new Output(8 << 20, -1);
    private final Kryo kryo = Settlement.kryo();

    Trial(int actors) {
      this.actors = actors;
      Settlement.fill(world, actors);
    }

    void round(Path file) {
      List<Actor> objects = new ArrayList<>(world.actors(Actor.class));
      // Each part starts after a collection, and so with the same cold caches.
      System.gc();
      long startNs = System.nanoTime();
      output.reset();
      kryo.writeObject(output, objects);
      kryoNs.add(System.nanoTime() - startNs);

      System.gc();
      startNs = System.nanoTime();
      CompletableFuture<Void> written = Saves.write(world, file);
      pauseNs.add(System.nanoTime() - startNs);
      written.join();
      writeNs.add(System.nanoTime() - startNs);

      World restored = emptyWorld();
      System.gc();
      startNs = System.nanoTime();
      Saves.read(restored, file).join();
      restoreNs.add(System.nanoTime() - startNs);
      Measures.check(restored.actors(Actor.class).size() == actors, "actors were lost");
    }
  }

  private static World emptyWorld() {
    return new SimulatedGame(Settlement.SCHEMA).server().world();
  }

  private static double millis(List<Long> samplesNs) {
    return Measures.median(samplesNs.subList(WARM_UP_ROUNDS, samplesNs.size())) / 1e6;
  }

  static void run() throws IOException {
    Path file = Files.createTempFile("ghostline", ".save");
    try {
      Trial small = new Trial(ACTORS / 10);
      Trial large = new Trial(ACTORS);
      for (int round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
        small.round(file);
        large.round(file);
      }
      print(small, large, Files.size(file));
    } finally {
      Files.delete(file);
    }
  }

  private static void print(Trial small, Trial large, long fileBytes) throws IOException {
    Report report = new Report("actors", "pause ms", "Kryo ms", "on disk after ms", "restore ms");
    for (Trial trial : List.of(small, large)) {
      report.row(
          trial.actors,
          millis(trial.pauseNs),
          millis(trial.kryoNs),
          millis(trial.writeNs),
          millis(trial.restoreNs));
    }
    ByteArrayOutputStream deflated = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(deflated)) {
      out.write(large.output.toBytes());
    }
    report.figure("file_bytes", fileBytes);
    report.figure("pause_vs_kryo", millis(large.pauseNs) / millis(large.kryoNs));
    report.figure("size_vs_kryo", (double) fileBytes / large.output.position());
    report.figure("size_vs_deflated_kryo", (double) fileBytes / deflated.size());
    report.figure(
        "tenfold_ratio",
        (millis(large.writeNs) + millis(large.restoreNs))
            / (millis(small.writeNs) + millis(small.restoreNs)));
    report.print();
  }
}
