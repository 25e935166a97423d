package dev.ghostline.archive.internal.save;

import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.ClassSet;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.keep.Tokens;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;

/** Turns a save into the bytes of its file. Any thread. */
public final class SaveWriter {
  private static final int NAMES_BYTES = 128 << 10;

  private final DataOutputStream sections;
  private final BitWriter scratch = new BitWriter();

  private SaveWriter(OutputStream body) {
    sections = new DataOutputStream(body);
  }

  /**
   * Encodes a save and reads it back.
   *
   * @throws ArchiveException if a reader would refuse it
   */
  public static byte[] encode(Save save) {
    byte[] file = encodeUnchecked(save);
    SaveReader.check(file);
    return file;
  }

  public static byte[] encodeUnchecked(Save save) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(new byte[SaveFormat.HEADER_BYTES]);
    try (OutputStream body = new DeflaterOutputStream(out)) {
      new SaveWriter(body).write(save);
    } catch (IOException e) {
      throw new AssertionError("Memory cannot fail like that", e);
    }
    byte[] file = out.toByteArray();
    ByteBuffer header =
        ByteBuffer.wrap(file)
            .put(SaveFormat.MAGIC)
            .putInt(SaveFormat.VERSION)
            .putInt(file.length - SaveFormat.HEADER_BYTES)
            .putInt(SaveFormat.checksum(file, SaveFormat.HEADER_BYTES, file.length));
    header.putInt(SaveFormat.checksum(file, 0, header.position()));
    return file;
  }

  private void write(Save save) throws IOException {
    writeHead(save);
    writeClasses(save);
    for (byte[] chunk : save.chunks()) {
      section(SaveFormat.ACTORS, chunk);
    }
    for (int i = 0; i < save.gone().size(); i++) {
      Tokens.writeText(scratch, save.gone().get(i));
      if (scratch.byteLength() >= NAMES_BYTES || i == save.gone().size() - 1) {
        endSection(SaveFormat.GONE);
      }
    }
    for (Save player : save.players()) {
      section(SaveFormat.PLAYER, encodeUnchecked(player));
    }
  }

  private void writeHead(Save save) throws IOException {
    SaveInfo info = save.info();
    scratch.writeVar(Math.round(info.serverTime() * 1e6));
    scratch.write(info.writtenAt().toEpochMilli(), Long.SIZE);
    Tokens.writeText(scratch, info.level());
    Tokens.writeText(scratch, info.version());
    scratch.writeVar(save.revision());
    Custody custody = save.custody();
    scratch.writeVar(custody == null ? 0 : 1);
    if (custody != null) {
      Tokens.writeText(scratch, save.identity());
      custody.write(scratch);
    }
    endSection(SaveFormat.HEAD);
  }

  private void writeClasses(Save save) throws IOException {
    Map<String, List<ClassDescription>> byMod = new TreeMap<>(Map.of("", new ArrayList<>()));
    scratch.writeVar(save.classes().size());
    for (ClassDescription type : save.classes()) {
      Tokens.writeText(scratch, type.name());
      byMod
          .computeIfAbsent(save.mods().getOrDefault(type.name(), ""), unused -> new ArrayList<>())
          .add(type);
    }
    if (!save.classes().isEmpty()) {
      List<ClassSet> sets =
          byMod.entrySet().stream().map(set -> new ClassSet(set.getKey(), set.getValue())).toList();
      Tokens.writeText(scratch, DescriptionWriter.write(new Description("", sets)));
    }
    endSection(SaveFormat.CLASSES);
  }

  private void endSection(int kind) throws IOException {
    section(kind, scratch.toByteArray());
    scratch.clear();
  }

  private void section(int kind, byte[] bytes) throws IOException {
    sections.writeByte(kind);
    sections.writeInt(bytes.length);
    sections.write(bytes);
  }
}
