package dev.ghostline.archive.save;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Schema;
import dev.ghostline.archive.internal.save.Save;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.internal.save.SaveWriter;
import dev.ghostline.internal.io.BitWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that are not what they should be. */
class ForeignFileTest {
  private final Bench bench = new Bench();
  private final byte[] good;

  ForeignFileTest() throws IOException {
    bench.world.spawn(Things.Node.class);
    bench.write();
    good = Files.readAllBytes(bench.file);
    bench.restart();
  }

  private String refusalOf(byte[] file) throws IOException {
    Files.write(bench.file, file);
    return bench.refusalOfRead();
  }

  @Test
  void cutShortAnywhere() throws IOException {
    for (int length = 1; length < good.length; length++) {
      assertThat(refusalOf(Arrays.copyOf(good, length))).contains("is cut short");
    }
  }

  @Test
  void damagedAnywhere() throws IOException {
    for (int at = 8; at < good.length; at++) {
      byte[] damaged = good.clone();
      damaged[at] ^= (byte) (1 << at % 8);
      assertThat(refusalOf(damaged)).contains("is damaged");
    }
    assertThat(refusalOf(Arrays.copyOf(good, good.length + 1))).contains("1 bytes follow its end");
  }

  @Test
  void ofALaterFormatOrNoSave() throws IOException {
    assertThat(refusalOf(sealed(2, new byte[5]))).contains("is of the later format 2");
    assertThat(refusalOf("{\"actors\": []}".getBytes(UTF_8))).contains("is not a Ghostline save");
    Files.delete(bench.file);
    Files.createDirectory(bench.file);
    assertThat(bench.refusalOfRead()).contains("cannot be read");
  }

  @Test
  void itConstructsOnlyTheSchemasClasses() throws IOException {
    Files.write(bench.file, good);
    bench.restart(Schema.of(Things.Door.class), builder -> {});
    assertThat(bench.refusalOfRead()).contains("Things$Node (it is not in the schema)");
  }

  private static byte[] sealed(int format, byte[] body) {
    ByteBuffer file =
        ByteBuffer.allocate(24 + body.length)
            .put("GHOSTSAV".getBytes(UTF_8))
            .putInt(format)
            .putInt(body.length)
            .putInt(crc(body, body.length));
    return file.putInt(crc(file.array(), 20)).put(body).array();
  }

  private static int crc(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  /** The good save, followed by sections of actors. */
  private byte[] withSections(int count, int statedLength, byte[] section) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(new DeflaterOutputStream(body))) {
      out.write(
          new InflaterInputStream(new ByteArrayInputStream(good, 24, good.length)).readAllBytes());
      for (int i = 0; i < count; i++) {
        out.writeByte(3);
        out.writeInt(statedLength);
        out.write(section);
      }
    }
    return sealed(1, body.toByteArray());
  }

  @Test
  void smallFilesThatUnfoldAreRefusedUnderASmallHeap(@TempDir Path directory) throws Exception {
    // An actor of the first class with all its members left out.
    byte[] record = {0, 0, 0, 1, 0, 0, 1, -1, 0};
    byte[] crowd = new byte[record.length * 50_000];
    for (int at = 0; at < crowd.length; at += record.length) {
      System.arraycopy(record, 0, crowd, at, record.length);
    }
    Path many = Files.write(directory.resolve("many"), withSections(20, crowd.length, crowd));
    Path lying =
        Files.write(directory.resolve("lying"), withSections(1, Integer.MAX_VALUE, new byte[9]));
    Path deep = Files.write(directory.resolve("deep"), deeplyNested());
    Process child =
        Child.start(List.of("-Xmx64m"), "read", many.toString(), lying.toString(), deep.toString());
    assertThat(child.inputReader(UTF_8).lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("is too large for this process's heap"),
            line -> assertThat(line).contains("has a section over the limit"),
            line -> assertThat(line).contains("nested deeper than the limit of 256"));
    assertThat(child.waitFor()).isZero();
  }

  private byte[] deeplyNested() throws IOException {
    bench.world.spawn(Things.Terrain.class);
    bench.write();
    Save save = SaveReader.read(bench.file);
    int depth = 100_000;
    BitWriter values = new BitWriter();
    values.writeBytes(new byte[] {2, 1}, 0, 2);
    for (int i = 0; i < depth; i++) {
      values.writeBytes(new byte[] {0, 2}, 0, 2);
    }
    BitWriter chunk = new BitWriter();
    chunk.writeBytes(new byte[] {0, 0, 0, 1, 0, 0}, 0, 6);
    chunk.writeSized(values.toByteArray());
    chunk.writeVar(0);
    Save deep =
        new Save(
            save.info(),
            0,
            save.classes(),
            Map.of(),
            List.of(chunk.toByteArray()),
            List.of(),
            List.of(),
            "",
            null);
    assertThatThrownBy(() -> SaveWriter.encode(deep)).hasMessageContaining("was not written");
    return SaveWriter.encodeUnchecked(deep);
  }
}
