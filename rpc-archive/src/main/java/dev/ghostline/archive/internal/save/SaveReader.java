package dev.ghostline.archive.internal.save;

import static java.util.Objects.requireNonNull;

import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.ClassSet;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.keep.ActorRecord;
import dev.ghostline.internal.keep.Tokens;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/**
 * Reads a save and trusts none of it. What it returns is sound to the last value, by the types that
 * the file itself gives. Any thread.
 */
public final class SaveReader {
  /** Its message goes on from the name of the file. */
  static final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    Refusal(String problem) {
      super(problem, null, false, false);
    }
  }

  private final Allowance allowance;
  private final List<ClassDescription> classes = new ArrayList<>();
  private final Map<String, String> mods = new HashMap<>();
  private final List<byte[]> chunks = new ArrayList<>();
  private final List<String> gone = new ArrayList<>();
  private final List<Save> players = new ArrayList<>();

  private SaveReader(Allowance allowance) {
    this.allowance = allowance;
  }

  public static Save read(Path file) {
    try (SeekableByteChannel channel = Files.newByteChannel(file)) {
      return read(
          file.toString(),
          Channels.newInputStream(channel),
          channel.size(),
          Runtime.getRuntime().maxMemory());
    } catch (NoSuchFileException e) {
      throw new ArchiveException(file + " does not exist", e);
    } catch (IOException e) {
      throw new ArchiveException(file + " cannot be read: " + e, e);
    }
  }

  /** {@code name} begins any message. */
  public static Save read(String name, byte[] file) {
    return read(name, file, Runtime.getRuntime().maxMemory());
  }

  /** For a save that is in this heap already. */
  static void check(byte[] file) {
    read("The save was not written, since it", file, Long.MAX_VALUE);
  }

  private static Save read(String name, byte[] file, long heapBytes) {
    try {
      return read(name, new ByteArrayInputStream(file), file.length, heapBytes);
    } catch (IOException e) {
      throw new AssertionError("Memory cannot fail like that", e);
    }
  }

  private static Save read(String name, InputStream in, long size, long heapBytes)
      throws IOException {
    try {
      return new SaveReader(new Allowance(heapBytes)).readFile(in, size, false);
    } catch (Refusal e) {
      throw new ArchiveException(name + " " + e.getMessage());
    }
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Refusal(otherwise);
    }
  }

  private Save readFile(InputStream in, long size, boolean isWithinWorld) throws IOException {
    int bodyChecksum = readHeader(in.readNBytes(SaveFormat.HEADER_BYTES), size);
    CheckedInputStream stored = new CheckedInputStream(new BufferedInputStream(in), new CRC32());
    Save save = null;
    String problem = "";
    try (InputStream body = new InflaterInputStream(stored)) {
      try {
        save = readBody(new DataInputStream(body), isWithinWorld);
      } catch (Refusal e) {
        problem = String.valueOf(e.getMessage());
      } catch (MalformedException | IllegalArgumentException | ZipException e) {
        problem = "is damaged: " + e.getMessage();
      } catch (EOFException e) {
        problem = "is damaged: a section ends too early";
      }
      // Damage can look like any other fault, so the checksum speaks first.
      stored.transferTo(OutputStream.nullOutputStream());
    }
    require(
        (int) stored.getChecksum().getValue() == bodyChecksum, "is damaged: its checksum is wrong");
    require(save != null, problem);
    return requireNonNull(save);
  }

  /** Returns the checksum of the body. */
  private static int readHeader(byte[] header, long size) {
    int compared = Math.min(header.length, SaveFormat.MAGIC.length);
    require(header.length > 0, "is empty");
    require(
        Arrays.equals(header, 0, compared, SaveFormat.MAGIC, 0, compared),
        "is not a Ghostline save");
    require(
        header.length == SaveFormat.HEADER_BYTES, "is cut short: it has only " + size + " bytes");
    ByteBuffer fields = ByteBuffer.wrap(header).position(compared);
    long version = Integer.toUnsignedLong(fields.getInt());
    long whole = SaveFormat.HEADER_BYTES + Integer.toUnsignedLong(fields.getInt());
    int bodyChecksum = fields.getInt();
    require(
        SaveFormat.checksum(header, 0, fields.position()) == fields.getInt() && version > 0,
        "is damaged: the checksum of its header is wrong");
    require(
        version == SaveFormat.VERSION,
        "is of the later format "
            + version
            + ", and this Ghostline reads format "
            + SaveFormat.VERSION);
    require(
        whole <= SaveFormat.MOST_BYTES, "is over the limit of " + SaveFormat.MOST_BYTES + " bytes");
    require(size >= whole, "is cut short: it has " + size + " of its " + whole + " bytes");
    require(size == whole, "is damaged: " + (size - whole) + " bytes follow its end");
    return bodyChecksum;
  }

  private Save readBody(DataInputStream in, boolean isWithinWorld) throws IOException {
    MalformedException.check(in.read() == SaveFormat.HEAD, "it has no head");
    BitReader head = over(section(in, SaveFormat.MOST_CLASS_BYTES));
    SaveInfo info =
        new SaveInfo(
            (double) head.readCounter() / 1e6,
            Instant.ofEpochMilli(head.read(Long.SIZE)),
            Tokens.readText(head),
            Tokens.readText(head));
    int revision = head.readVar(Integer.MAX_VALUE);
    boolean isPlayer = head.readVar(1) == 1;
    String identity = isPlayer ? Tokens.readText(head) : "";
    Custody custody = isPlayer ? Custody.read(head) : null;
    MalformedException.check(isPlayer || !isWithinWorld, "it has a world within a world");
    MalformedException.check(in.read() == SaveFormat.CLASSES, "it has no classes");
    readClasses(over(section(in, SaveFormat.MOST_CLASS_BYTES)));
    for (int kind; (kind = in.read()) >= 0; ) {
      MalformedException.check(
          kind == SaveFormat.ACTORS
              || (!isPlayer && (kind == SaveFormat.GONE || kind == SaveFormat.PLAYER)),
          "a section is of an unknown kind");
      readSection(kind, section(in, SaveFormat.MOST_SECTION_BYTES), isPlayer);
    }
    return new Save(info, revision, classes, mods, chunks, gone, players, identity, custody);
  }

  private byte[] section(DataInputStream in, int mostBytes) throws IOException {
    int length = in.readInt();
    MalformedException.check(length != 0, "a section is empty");
    require(
        length > 0 && length <= mostBytes,
        "has a section over the limit of " + mostBytes + " bytes");
    allowance.takeBytes(length);
    allowance.takeObject();
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return bytes;
  }

  private static BitReader over(byte[] bytes) {
    return new BitReader().wrap(bytes, 0, bytes.length);
  }

  private void readClasses(BitReader in) {
    List<String> names = new ArrayList<>();
    for (int left = in.readVar(Short.MAX_VALUE); left > 0; left--) {
      names.add(Tokens.readText(in));
    }
    Map<String, ClassDescription> described = new HashMap<>();
    if (!names.isEmpty()) {
      for (ClassSet set : DescriptionReader.read(Tokens.readText(in)).sets()) {
        for (ClassDescription type : set.classes()) {
          described.put(type.name(), type);
          mods.put(type.name(), set.mod());
        }
      }
    }
    for (String name : names) {
      ClassDescription type = described.remove(name);
      MalformedException.check(type != null, "a class is not described");
      classes.add(requireNonNull(type));
    }
  }

  private void readSection(int kind, byte[] bytes, boolean isPlayer) throws IOException {
    if (kind == SaveFormat.ACTORS) {
      ValueDecoder checker = ValueDecoder.checking(allowance);
      Save.forEachRecord(
          bytes,
          classes,
          record -> {
            MalformedException.check(
                isPlayer ? record.placedName() == null : !record.is(ActorRecord.CONTROLLER),
                "an actor does not belong in this kind of save");
            allowance.takeParts(record.parts().size());
            record.parts().forEach(checker::membersOf);
          });
      chunks.add(bytes);
    } else if (kind == SaveFormat.GONE) {
      for (BitReader in = over(bytes); in.remaining() > 0; ) {
        allowance.takeParts(1);
        gone.add(Tokens.readText(in));
      }
    } else {
      allowance.takeParts(1);
      players.add(
          new SaveReader(allowance).readFile(new ByteArrayInputStream(bytes), bytes.length, true));
    }
  }
}
