package dev.ghostline.net;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** Writes key files whole, and for their owner alone. */
final class KeyFiles {
  private KeyFiles() {}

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
    Files.write(draft, text.getBytes(StandardCharsets.US_ASCII));
    // On the disk before it has its name, so that a power cut leaves no empty key.
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }
}
