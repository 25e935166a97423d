package dev.ghostline.archive.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.World;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.replay.Cast.Door;
import dev.ghostline.archive.replay.Cast.Gadget;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A placed actor that is unloaded comes back under the same id, even within a tick. */
class RegionTest extends Studio {
  @ParameterizedTest
  @CsvSource({"0, false", "0, true", "1, false", "1, true", "300, false", "300, true"})
  void theServerUnloadsARegionAndLoadsItAgain(int ticksAway, boolean filtered) {
    game.join();
    Door first = Door.place(world, "north");
    Door ruin = Door.place(world, "ruin");
    try (Recorder recorder =
        Recorder.start(
            game.server(),
            file,
            filtered ? Perspective.overview() : Perspective.overview().withSecrets())) {
      game.step();
      first.angle = 90;
      first.addComponent(Gadget.class);
      ruin.destroy();
      steps(2);
      world.unload(List.of(first, ruin));
      steps(ticksAway);
      Door second = Door.place(world, "north");
      Door.place(world, "ruin");
      steps(2);
      second.angle = 45;
      second.addComponent(Gadget.class);
      steps(2);
      assertThat(recorder.isRecording()).isTrue();
    }
    Replay replay = open();
    World shown = replay.world();
    Door.place(shown, "north");
    Door.place(shown, "ruin");
    int gadgets = world.actors(Door.class).get(0).components(Gadget.class).size();
    for (int round = 0; round < 2; round++) {
      replay.advance(TICK.multipliedBy(2));
      assertThat(shown.actors(Door.class)).extracting(door -> door.angle).containsExactly(90);
      if (round == 0) {
        playToTheEnd(replay);
      } else {
        replay.seek(replay.length());
      }
      assertThat(shown.actors(Door.class)).extracting(door -> door.angle).containsExactly(45);
      assertThat(shown.actors(Door.class).get(0).components(Gadget.class)).hasSize(gadgets);
      replay.seek(Duration.ZERO);
      assertThat(shown.actors(Door.class)).extracting(door -> door.angle).containsExactly(0, 0);
    }
  }

  @Test
  void aSaveThatIsRestoredWhileItIsRecordedTakesAwayWhatWasDestroyed() {
    Path save = folder.resolve("world.save");
    Door.place(world, "north").angle = 90;
    Door.place(world, "ruin").destroy();
    Saves.write(world, save).join();
    restartWith(server -> {});
    Door.place(world, "north");
    Door.place(world, "ruin");
    Saves.setExecutor(world, Runnable::run);
    try (Recorder recorder = Recorder.start(game.server(), file)) {
      Saves.read(world, save).join();
      steps(2);
      assertThat(recorder.isRecording()).isTrue();
    }
    Replay replay = open();
    Door.place(replay.world(), "north");
    Door.place(replay.world(), "ruin");
    playToTheEnd(replay);
    assertThat(replay.world().actors(Door.class))
        .extracting(door -> door.angle)
        .containsExactly(90);
  }
}
