package dev.ghostline.tests.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import com.google.gson.stream.JsonWriter;
import dev.ghostline.Actor;
import dev.ghostline.Admission;
import dev.ghostline.NetClient;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.WireName;
import dev.ghostline.archive.PlayerSaves;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.internal.save.SavePrinter;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.PlayerStore;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetMap;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.internal.description.Checksums;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.keep.Tokens;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/**
 * The reader of saves, and all that follows it. An input is a save's body before compression, and
 * is given sound checksums, those of its description too. It must be refused with the world
 * untouched, or be restored, printed, saved again and restored again.
 */
final class SaveTarget implements FuzzTarget {
  enum Ore {
    TIN,
    GOLD
  }

  sealed interface Loot {}

  record Lump(Ore ore, @Quantized(min = 0, max = 9) int count) implements Loot {}

  record Sack(List<Loot> inside) implements Loot {}

  @NetClass
  @Saved
  @WireName("Cart")
  static class Cart extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    @Replicated Loot load;
    @Replicated Cart next;
    @Replicated short[] wear = {1, 2};
    @Replicated final NetMap<String, UUID> marks = new NetMap<>();
    @Replicated final NetBytes paint = new NetBytes(3);
  }

  /** The same a patch later, so that every value is converted. */
  @NetClass
  @Saved
  @WireName("Cart")
  static class Wagon extends Actor {
    @Replicated Loot load;
    @Replicated Wagon next;
    @Replicated List<Double> wear;
    @Replicated Map<String, UUID> marks;
    @Replicated byte[] paint;
  }

  private static final Schema WRITTEN = Schema.of(Cart.class, NetTransform.class);
  private static final Schema PATCHED = Schema.of(Wagon.class, NetTransform.class);
  private static final int HEADER_BYTES = 24;

  private final Path file = Jimfs.newFileSystem(Configuration.unix()).getPath("/fuzz.save");

  private SimulatedGame start(Schema schema) {
    SimulatedGame game =
        new SimulatedGame(
            new SimulatedNetwork(0),
            schema,
            builder ->
                builder
                    .plaintext()
                    .preLogin(
                        login ->
                            CompletableFuture.completedFuture(
                                Admission.admit().withIdentity("Ann"))));
    Saves.setExecutor(game.server().world(), Runnable::run);
    PlayerSaves.keep(
        game.server().world(),
        new PlayerStore() {
          @Override
          public byte[] load(String identity) {
            return null;
          }

          @Override
          public void store(String identity, byte[] things) {}
        });
    return game;
  }

  private static NetClient connect(SimulatedGame game, Schema schema) {
    return game.connect(NetClient.builder(schema).plaintext(), game.network().open());
  }

  @Override
  public List<byte[]> seeds() {
    SimulatedGame game = start(WRITTEN);
    World world = game.server().world();
    Cart first = world.spawn(Cart.class);
    first.load = new Sack(List.of(new Lump(Ore.GOLD, 2), new Sack(List.of())));
    first.marks.put("x", new UUID(1, 2));
    first.next = world.place("a", Cart.class);
    first.next.next = world.spawnLocal(Cart.class);
    first.setGroup("g");
    world.place("b", Cart.class).destroy();
    world
        .spawn(Cart.class, first.next)
        .transform
        .attach(first.transform, new Vector3f(1), new Quaternionf());
    byte[] alone = bodyOf(world);
    game.playerOf(game.awaitJoin(connect(game, WRITTEN))).possess(first);
    return List.of(alone, bodyOf(world));
  }

  private byte[] bodyOf(World world) {
    Saves.write(world, file).join();
    try {
      return inflate(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The sections, each as a kind, a length of 16 bits and its bytes, with nothing compressed or
   * checked.
   */
  private static byte[] inflate(byte[] save) throws IOException {
    DataInputStream in =
        new DataInputStream(
            new InflaterInputStream(new ByteArrayInputStream(save, HEADER_BYTES, save.length)));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    for (int kind; (kind = in.read()) >= 0; ) {
      byte[] section = in.readNBytes(in.readInt());
      section =
          kind == 5
              ? inflate(section)
              : kind == 2
                  ? withDescription(
                      section,
                      text -> text.replaceAll("(?m)^ *(ghostline |check:|end:).*\n|^ +|^\n", ""))
                  : section;
      out.writeByte(kind);
      out.writeShort(section.length);
      out.write(section);
    }
    return bytes.toByteArray();
  }

  private static byte[] withDescription(byte[] classes, UnaryOperator<String> change) {
    try {
      BitReader in = new BitReader().wrap(classes, 0, classes.length);
      for (long left = in.readVar(); left > 0; left--) {
        Tokens.readText(in);
      }
      BitWriter out = new BitWriter();
      out.writeBytes(classes, 0, in.index());
      Tokens.writeText(out, change.apply(Tokens.readText(in)));
      return out.toByteArray();
    } catch (MalformedException e) {
      return classes;
    }
  }

  private static byte[] seal(byte[] input, int depth) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(body))) {
      for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 3; ) {
        int kind = in.get();
        byte[] section = new byte[Math.min(in.getChar(), in.remaining())];
        in.get(section);
        section =
            kind == 5 && depth < 2
                ? seal(section, depth + 1)
                : kind == 2
                    ? withDescription(section, text -> Checksums.seal(List.of(text)))
                    : section;
        out.writeByte(kind);
        out.writeInt(section.length);
        out.write(section);
      }
    }
    ByteBuffer save =
        ByteBuffer.allocate(HEADER_BYTES + body.size())
            .put("GHOSTSAV".getBytes(UTF_8))
            .putInt(1)
            .putInt(body.size())
            .putInt(crc(body.toByteArray(), body.size()));
    return save.putInt(crc(save.array(), 20)).put(body.toByteArray()).array();
  }

  private static int crc(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  @Override
  public boolean run(byte[] input) {
    try {
      byte[] save = seal(input, 0);
      new SavePrinter(new JsonWriter(Writer.nullWriter())).print(SaveReader.read("It", save));
      Files.write(file, save);
      boolean isRestored = restore(WRITTEN, Cart.class);
      Files.write(file, save);
      return restore(PATCHED, Wagon.class) && isRestored;
    } catch (ArchiveException refused) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean restore(Schema schema, Class<? extends Actor> placed) {
    SimulatedGame game = start(schema);
    World world = game.server().world();
    Actor first = world.place("a", placed);
    boolean[] isRestored = {false};
    // What a crafted file says may be refused by the game's setters, and is then reported.
    game.takeErrors(
        () -> {
          isRestored[0] = !Saves.read(world, file).isCompletedExceptionally();
          if (isRestored[0]) {
            world.place("b", placed);
            NetClient client = connect(game, schema);
            game.runUntil(() -> client.isConnected() || client.isClosed());
            game.step();
          }
        });
    if (!isRestored[0]) {
      assertThat(world.actors(Actor.class)).containsExactly(first);
    } else {
      assertThat(Saves.write(world, file)).isCompleted();
      SimulatedGame again = start(schema);
      again.takeErrors(() -> assertThat(Saves.read(again.server().world(), file)).isCompleted());
    }
    return isRestored[0];
  }
}
