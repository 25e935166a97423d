package dev.ghostline.archive.internal.replay.format;

import dev.ghostline.internal.io.MalformedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file, which a recorder may still be writing. */
public final class FileSource implements ByteSource {
  private final SeekableByteChannel channel;

  public FileSource(Path file) {
    try {
      channel = Files.newByteChannel(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public long size() {
    try {
      return channel.size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public byte[] read(long offset, int length) {
    try {
      byte[] bytes = new byte[length];
      int count = Channels.newInputStream(channel.position(offset)).readNBytes(bytes, 0, length);
      MalformedException.check(count == length, "it has become shorter since it was opened");
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
