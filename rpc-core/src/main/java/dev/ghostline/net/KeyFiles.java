package dev.ghostline.net;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Reads key files however they were saved, and writes them whole and for their owner alone. */
final class KeyFiles {
  private static final int MAX_BYTES = 1 << 20;

  private KeyFiles() {}

  static String read(Path file) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(MAX_BYTES + 1);
    }
    if (bytes.length > MAX_BYTES) {
      throw new IllegalArgumentException("it is larger than 1 MiB");
    }
    // Windows PowerShell's ">" writes UTF-16. It starts with a byte order mark or half a character.
    if (bytes.length >= 2 && (bytes[0] == (byte) 0xfe || bytes[0] == 0)) {
      return new String(bytes, StandardCharsets.UTF_16BE);
    }
    if (bytes.length >= 2 && (bytes[0] == (byte) 0xff || bytes[1] == 0)) {
      return new String(bytes, StandardCharsets.UTF_16LE);
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }

  /** Throws {@link FileAlreadyExistsException} rather than replace a file. */
  static void create(Path file, String text) throws IOException {
    Path draft = newDraft(file);
    try {
      write(draft, text);
      try {
        // A link fails if the name is taken, where a rename would replace the file.
        Files.createLink(file, draft);
      } catch (UnsupportedOperationException | IOException takenOrNoLinksHere) {
        Files.move(draft, file);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static void replace(Path file, String text) throws IOException {
    Path draft = newDraft(file);
    try {
      write(draft, text);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Says the cause in words, since the JDK's message is often just the path. */
  static UncheckedIOException failure(String what, IOException cause) {
    String why = cause.getMessage();
    if (cause instanceof NoSuchFileException) {
      why = "no such file";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    }
    return new UncheckedIOException(what + ": " + why, cause);
  }

  private static Path newDraft(Path file) throws IOException {
    Path directory = file.toAbsolutePath().getParent();
    if (directory == null) {
      throw new IOException("it is a directory");
    }
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      return Files.createTempFile(
          directory,
          ".key",
          ".tmp",
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    return Files.createTempFile(directory, ".key", ".tmp");
  }

  private static void write(Path draft, String text) throws IOException {
    AclFileAttributeView acl = Files.getFileAttributeView(draft, AclFileAttributeView.class);
    if (acl != null && Files.getFileStore(draft).supportsFileAttributeView("acl")) {
      acl.setAcl(
          List.of(
              AclEntry.newBuilder()
                  .setType(AclEntryType.ALLOW)
                  .setPrincipal(acl.getOwner())
                  .setPermissions(AclEntryPermission.values())
                  .build()));
    }
    Files.writeString(draft, text, StandardCharsets.US_ASCII);
    // On the disk before it has its name, so that a power cut leaves no empty key.
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }
}
