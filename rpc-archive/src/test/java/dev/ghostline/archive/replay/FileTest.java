package dev.ghostline.archive.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.archive.Perspective;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.ReplayBuffer;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.replay.Cast.Hero;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.testing.SimulatedGame;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files that grow, that were cut off or damaged, and disks that fail. */
class FileTest extends Studio {
  /** A hero whose health is the number of the tick. */
  private static void countTicks(World world) {
    Hero ann = world.spawn(Hero.class, null, hero -> hero.name = "ann");
    ann.health = 0;
    world.afterTick(() -> ann.health++);
  }

  private static void assertPlaysToItsEnd(Replay replay) {
    playToTheEnd(replay);
    assertThat(heroOf(replay, "ann").health).isEqualTo(replay.length().dividedBy(TICK) + 1);
  }

  private byte[] recordSeconds(int seconds) throws IOException {
    countTicks(world);
    record(() -> steps(50 * seconds - 1));
    return Files.readAllBytes(file);
  }

  @Test
  void aFileThatIsStillBeingWrittenCanBeFollowed() {
    countTicks(world);
    try (Recorder recorder = Recorder.start(game.server(), file)) {
      game.step();
      recorder.flush().join();
      Replay replay = open();
      for (int round = 1; round <= 12; round++) {
        recorder.mark("round " + round);
        steps(37);
        recorder.flush().join();
        replay.advance(Duration.ofHours(1));

        assertThat(heroOf(replay, "ann").health).isEqualTo(1 + 37 * round);
        assertThat(replay.marks()).hasSize(round);
        assertThat(replay.isWhole()).isFalse();
      }
      recorder.stop().join();
      assertThat(replay.isWhole()).isTrue();
    }
  }

  @Test
  void aFileThatIsCutAnywherePlaysAsFarAsItGoesAndGrowsFromThere() throws IOException {
    byte[] whole = recordSeconds(6);
    Duration longest = Duration.ZERO;
    int shortest = 0;
    for (int length = 0; length < whole.length; length += length < 40 || shortest > 0 ? 1 : 16) {
      Files.write(file, Arrays.copyOf(whole, length));
      Replay replay;
      try {
        replay = Replay.open(Cast.SCHEMA, file);
      } catch (ArchiveException e) {
        assertThat(shortest).isZero();
        assertThat(e).hasMessageContaining(length == 0 ? "is empty" : "is cut short");
        continue;
      }
      try (replay) {
        shortest = length;
        assertThat(replay.isWhole()).isFalse();
        assertThat(replay.length()).isBetween(longest, longest.plusMillis(500));
        longest = replay.length();
        assertPlaysToItsEnd(replay);
        Files.write(
            file, Arrays.copyOfRange(whole, length, whole.length), StandardOpenOption.APPEND);
        assertThat(replay.length()).hasSeconds(6);
      }
    }
    assertThat(longest).hasSeconds(6);
  }

  /** Records nearly seven seconds of virtual time, and then hangs. */
  static final class Doomed {
    private Doomed() {}

    public static void main(String[] args) throws IOException {
      SimulatedGame game = newGame(server -> {});
      countTicks(game.server().world());
      Recorder.start(game.server(), Path.of(args[0]));
      game.run(TICK.multipliedBy(333));
      System.out.println("played");
      System.in.read();
    }
  }

  @Test
  void aRecorderThatIsKilledLeavesAllButItsLastMoment() throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Doomed.class.getName(),
                file.toString())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(process.inputReader(UTF_8).readLine()).isEqualTo("played");
      awaitUntil(() -> secondsSoFar() >= 6);
    } finally {
      process.destroyForcibly().waitFor();
    }

    assertThat(open().isWhole()).isFalse();
    assertPlaysToItsEnd(open());
  }

  private long secondsSoFar() {
    try (Replay replay = Replay.open(Cast.SCHEMA, file)) {
      return replay.length().toSeconds();
    } catch (ArchiveException notYet) {
      return 0;
    }
  }

  private static void awaitUntil(BooleanSupplier condition) {
    for (long deadline = System.nanoTime() + 60_000_000_000L;
        !condition.getAsBoolean();
        LockSupport.parkNanos(5_000_000)) {
      assertThat(deadline - System.nanoTime()).as("the time left").isPositive();
    }
  }

  @Test
  void everyChangedByteIsNamedAsDamage() throws IOException {
    byte[] whole = recordSeconds(6);
    for (int at = 0; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      Files.write(file, damaged);

      assertThatThrownBy(this::open)
          .isInstanceOf(ArchiveException.class)
          .hasMessageStartingWith("The replay " + file)
          .hasMessageContaining(
              at < 8
                  ? "is not a Ghostline replay"
                  : at < 12 ? "is of the later format" : "is damaged: the block at byte");
    }
  }

  @Test
  void otherFilesAreNamedForWhatTheyAre() throws IOException {
    assertThatThrownBy(this::open)
        .hasMessageContaining("cannot be read")
        .hasMessageContaining("NoSuchFile");
    assertThatThrownBy(() -> Replay.open(Cast.SCHEMA, folder))
        .hasMessageContaining("cannot be read");
    assertThatThrownBy(() -> Recorder.start(game.server(), folder.resolve("no/such")))
        .isInstanceOf(ArchiveException.class)
        .hasMessageContaining("cannot be created");
    Saves.write(world, file).join();
    assertThatThrownBy(this::open).hasMessageContaining("is not a Ghostline replay");
    Files.write(file, recordSeconds(1), StandardOpenOption.APPEND);
    assertThatThrownBy(this::open).hasMessageContaining("is the last, but more follows");
  }

  @Test
  void damageThatComesWhileItPlaysEndsItForGood() throws IOException {
    byte[] whole = recordSeconds(6);
    Replay replay = open();
    whole[whole.length - 40] ^= 1;
    Files.write(file, whole);

    assertThatThrownBy(() -> playToTheEnd(replay))
        .isInstanceOf(ArchiveException.class)
        .hasMessageContaining("fails its checksum");
    assertThatThrownBy(() -> replay.seek(Duration.ZERO)).hasMessageContaining("fails its checksum");
  }

  @Test
  void aSmallFileThatAsksForMuchIsRefused() throws IOException {
    record(() -> IntStream.range(0, 5000).forEach(unused -> spawn("", null)));
    assertThat(Files.size(file)).isLessThan(10_000);

    try (Replay replay = Replay.builder(Cast.SCHEMA).memoryLimit(16 << 20).open(file)) {
      assertThatThrownBy(() -> playToTheEnd(replay))
          .isInstanceOf(ArchiveException.class)
          .hasMessageContaining("needs more memory than its limit");
      assertThat(replay.world().actors(Actor.class)).isEmpty();
    }
  }

  @Test
  void aFullDiskEndsTheRecordingAndNothingElse() {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full), "This needs /dev/full");
    NetClient client = game.join();
    countTicks(world);
    Recorder recorder = Recorder.start(game.server(), full);

    List<Throwable> errors =
        game.takeErrors(
            () -> {
              game.step();
              awaitUntil(() -> !recorder.isRecording());
              steps(10);
            });

    assertThat(errors)
        .singleElement()
        .isInstanceOf(ArchiveException.class)
        .extracting(Throwable::getMessage)
        .asString()
        .startsWith("The recording to /dev/full has ended early: ");
    assertThat(client.world().actors(Hero.class).get(0).health).isEqualTo(11);
    assertThatThrownBy(recorder::close).isInstanceOf(ArchiveException.class);
    assertThat(recorder.flush()).isCompletedExceptionally();
  }

  /** A pipe that nobody reads takes a little, and then nothing. */
  @Test
  void aDiskThatStallsEndsTheRecordingAndNeverTheTick() throws Exception {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin/mkfifo")), "This needs mkfifo");
    assertThat(new ProcessBuilder("/usr/bin/mkfifo", file.toString()).start().waitFor()).isZero();
    Hero ann = spawn("ann", null);
    byte[] noise = new byte[300_000];
    Random random = new Random(1);
    world.afterTick(
        () -> {
          random.nextBytes(noise);
          ann.ownSecret = Base64.getEncoder().encodeToString(noise);
        });
    try (FileChannel reader =
        FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      Recorder recorder = Recorder.start(game.server(), file);

      List<Throwable> errors = game.takeErrors(() -> steps(100));

      assertThat(errors)
          .singleElement()
          .extracting(Throwable::getMessage)
          .asString()
          .contains("the disk is too slow");
      assertThat(recorder.isRecording()).isFalse();
      assertThatThrownBy(recorder::close).hasMessageContaining("the disk is too slow");
      assertThat(reader.isOpen()).isTrue();
    }
  }

  @Test
  void memoryDoesNotGrowWithTheMatch() {
    ReplayBuffer buffer = ReplayBuffer.start(game.server(), Duration.ofSeconds(2));
    Recorder recorder = Recorder.start(game.server(), file, Perspective.overview());
    ArrayDeque<Hero> heroes = new ArrayDeque<>();
    world.afterTick(
        () -> {
          Hero hero = spawn("hero", heroes.peekLast());
          hero.items.add("sword");
          hero.addComponent(Cast.Gadget.class);
          hero.setGroup(hero.netId() % 2 == 0 ? "red" : null);
          hero.shout("hello");
          heroes.add(hero);
          if (heroes.size() > 10) {
            heroes.remove().destroy();
          }
        });
    steps(1000);
    recorder.flush().join();
    Replay replay = open();
    playToTheEnd(replay);
    long early = Heap.weigh(List.of(buffer, recorder, replay));

    steps(9000);
    recorder.flush().join();
    playToTheEnd(replay);

    assertThat(replay.length()).isGreaterThan(Duration.ofMinutes(3));
    assertThat(Heap.weigh(List.of(buffer, recorder, replay))).isLessThan(early + early / 20);
    recorder.close();
  }
}
