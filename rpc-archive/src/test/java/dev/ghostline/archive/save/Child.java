package dev.ghostline.archive.save;

import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.archive.Autosave;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.testing.SimulatedGame;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The programs that tests run as processes of their own. */
final class Child {
  static final int ITEMS = 600;

  private Child() {}

  static Process start(List<String> options, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(options);
    command.add(Child.class.getName());
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  public static void main(String[] arguments) {
    if (arguments[0].equals("read")) {
      for (String file : List.of(arguments).subList(1, arguments.length)) {
        World world = new SimulatedGame(Things.SCHEMA).server().world();
        System.out.println(
            Saves.read(world, Path.of(file)).handle((read, error) -> String.valueOf(error)).join());
      }
      return;
    }
    Bench bench = new Bench();
    Autosave autosave = open(bench, Path.of(arguments[1]));
    PlayerController ann = bench.join("Ann");
    while (bench.world.actors(Things.Node.class).size() < ITEMS) {
      bench.world.spawn(Things.Node.class).number = bench.world.actors(Things.Node.class).size();
    }
    Random random = new Random(1);
    // Bounded, in case the test that would kill it has died.
    for (int saves = 0; saves < 10_000; saves++) {
      for (Things.Node item : bench.world.actors(Things.Node.class)) {
        item.setOwner(random.nextBoolean() ? ann : null);
        item.pocket.coins++;
      }
      autosave.saveNow().join();
      System.out.println(bench.world.actors(Things.Node.class).get(0).pocket.coins);
      bench.game.step();
    }
  }

  static Autosave open(Bench bench, Path directory) {
    PlayerSaves.keep(bench.world, PlayerStore.inDirectory(directory.resolve("players")));
    return Autosave.open(bench.world, directory, Duration.ofHours(1), 1);
  }
}
