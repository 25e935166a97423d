package dev.ghostline.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.archive.Recorder;
import dev.ghostline.archive.Replay;
import dev.ghostline.archive.internal.replay.format.FileSource;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.model.Refusal;
import dev.ghostline.archive.internal.replay.print.ReplayPrinter;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.testing.SimulatedGame;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/**
 * Replays, played, sought and printed. An input is a file as it is; or, since hardly any change
 * would get past its checksums, a game's number and then blocks that are sealed here. A file that
 * is no good must get an {@link ArchiveException}, and nothing else may be thrown.
 *
 * <pre>
 * block = kind:1 | microseconds:4 | length:2 | what it holds before compression
 * </pre>
 */
final class ReplayTarget implements FuzzTarget {
  private static final int PREAMBLE_BYTES = 12;
  private static final int HEADER_BYTES = 21;

  /** What records each game, and the schema that plays it. */
  private record Game(Script script, Schema recorded, Schema playing) {}

  private static final List<Game> GAMES =
      List.of(
          new Game(new CoreScript(), Subject.SCHEMA, Subject.SCHEMA),
          new Game(
              new GameplayScript(), new GameplayScript().schema(), new GameplayScript().schema()),
          new Game(new RideScript(), new RideScript().schema(), new RideScript().schema()),
          new Game(new OlderScript(), PatchScript.OLDER, PatchScript.PRESENT));

  private final List<byte[]> descriptions =
      GAMES.stream().map(game -> game.recorded.describe().getBytes(UTF_8)).toList();
  private final Path file;

  ReplayTarget() {
    try {
      file = Files.createTempFile("fuzz", ".replay");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    file.toFile().deleteOnExit();
  }

  /** The older build of {@link PatchScript} as a server, so that all its values are converted. */
  private static final class OlderScript implements Script {
    @Override
    public Schema schema() {
      return PatchScript.OLDER;
    }

    @Override
    public Actor spawnPawn(World world) {
      return world.spawn(PatchScript.OldHero.class);
    }

    @Override
    public void actOnServer(World world, int tick) {
      for (PatchScript.OldHero hero : world.actors(PatchScript.OldHero.class)) {
        hero.x = tick % 10;
        if (tick % 8 == 0) {
          hero.gifts.add(
              new PatchScript.OldBox("box", PatchScript.OldTone.ODD, null, Set.of((byte) tick)));
        }
      }
    }

    @Override
    public void actOnClient(NetClient client, int tick) {
      if (client.isConnected() && client.controller().pawn() instanceof PatchScript.OldHero hero) {
        hero.hum(tick % 10);
      }
    }
  }

  @Override
  public List<byte[]> seeds() {
    try {
      List<byte[]> seeds = new ArrayList<>();
      for (int number = 0; number < GAMES.size(); number++) {
        seeds.add(unseal(number, record(GAMES.get(number))));
      }
      seeds.add(record(GAMES.get(0)));
      return seeds;
    } catch (IOException | DataFormatException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Four ticks a second, so that a short game has a keyframe. */
  private byte[] record(Game played) throws IOException {
    try (SimulatedGame game = new SimulatedGame(played.recorded);
        Recorder recorder = Recorder.start(game.server(), file)) {
      game.setTickRate(4);
      World world = game.server().world();
      game.server().onJoin(player -> player.possess(played.script.spawnPawn(world)));
      NetClient client = game.connect();
      for (int tick = 0; tick < 26; tick++) {
        played.script.actOnServer(world, tick);
        played.script.actOnClient(client, tick);
        game.step();
      }
      recorder.mark("the end");
    }
    return Files.readAllBytes(file);
  }

  private static byte[] unseal(int game, byte[] sealed) throws DataFormatException {
    ByteBuffer in = ByteBuffer.wrap(sealed).position(PREAMBLE_BYTES);
    ByteBuffer out = ByteBuffer.allocate(1 << 16).put((byte) game);
    while (in.hasRemaining()) {
      int end = in.position() + HEADER_BYTES + in.getInt(in.position() + 1) + Integer.BYTES;
      byte kind = in.get();
      byte[] contents = new byte[in.getInt(in.position() + Integer.BYTES)];
      long micros = in.getLong(in.position() + 2 * Integer.BYTES);
      Inflater inflater = new Inflater(true);
      inflater.setInput(
          sealed, in.position() - 1 + HEADER_BYTES, end - (in.position() - 1 + HEADER_BYTES));
      inflater.inflate(contents);
      inflater.end();
      byte[] kept = kind == 0 ? new byte[0] : contents;
      out.put(kind).putInt((int) micros).putShort((short) kept.length).put(kept);
      in.position(end);
    }
    return Arrays.copyOf(out.array(), out.position());
  }

  private byte[] seal(int game, ByteBuffer in) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(
        ByteBuffer.allocate(PREAMBLE_BYTES).put("GHOSTRPL".getBytes(UTF_8)).putInt(1).array());
    while (in.remaining() >= 7) {
      byte kind = in.get();
      long micros = Integer.toUnsignedLong(in.getInt());
      byte[] contents = new byte[Math.min(Short.toUnsignedInt(in.getShort()), in.remaining())];
      in.get(contents);
      contents = kind == 0 && contents.length == 0 ? descriptions.get(game) : contents;
      // One stored block of deflate.
      byte[] stored =
          ByteBuffer.allocate(5 + contents.length)
              .order(ByteOrder.LITTLE_ENDIAN)
              .put((byte) 1)
              .putShort((short) contents.length)
              .putShort((short) ~contents.length)
              .put(contents)
              .array();
      byte[] covered =
          ByteBuffer.allocate(HEADER_BYTES + Integer.BYTES)
              .putLong(out.size())
              .put(kind)
              .putInt(stored.length)
              .putInt(contents.length)
              .putLong(micros)
              .array();
      out.write(covered, Long.BYTES, covered.length - Long.BYTES);
      out.writeBytes(checksumOf(covered));
      out.writeBytes(stored);
      out.writeBytes(checksumOf(stored));
    }
    return out.toByteArray();
  }

  private static byte[] checksumOf(byte[] bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array();
  }

  @Override
  public boolean run(byte[] input) {
    boolean isSealed = input.length == 0 || input[0] < 0 || input[0] >= GAMES.size();
    int game = isSealed ? 0 : input[0];
    try {
      Files.write(file, isSealed ? input : seal(game, ByteBuffer.wrap(input).position(1)));
      print();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try (Replay replay = Replay.builder(GAMES.get(game).playing).memoryLimit(16 << 20).open(file)) {
      return play(replay);
    } catch (ArchiveException refused) {
      return false;
    }
  }

  private static boolean play(Replay replay) {
    // The game's hooks may throw on values that its server would never have had.
    replay.onError(error -> {});
    replay.advance(replay.length().dividedBy(2));
    replay.follow(replay.players().isEmpty() ? 0 : replay.players().get(0));
    replay.advance(replay.length());
    replay.seek(Duration.ZERO);
    replay.advance(replay.length());
    replay.seek(Duration.ZERO);
    replay.seek(replay.length());
    return !replay.world().actors(Actor.class).isEmpty();
  }

  private void print() throws IOException {
    try (FileSource source = new FileSource(file)) {
      ReplayPrinter.print(
          new ReplayIndex(source, new MemoryBudget(16 << 20), null),
          new JsonWriter(Writer.nullWriter()));
    } catch (MalformedException | Refusal refused) {
      // The command turns these into its message.
    }
  }
}
