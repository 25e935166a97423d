package dev.ghostline.internal.platform;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * Stand-ins for the methods of Java 9 and later that Android 8 lacks, and its build tools do not
 * add.
 */
public final class Backports {
  private Backports() {}

  /** As {@code Stream.toList}: unmodifiable, and it may be asked about null. */
  public static <T> Collector<T, ?, List<T>> toList() {
    return Collectors.collectingAndThen(Collectors.toList(), Collections::unmodifiableList);
  }

  public static <T> CompletableFuture<T> failedFuture(Throwable error) {
    CompletableFuture<T> future = new CompletableFuture<>();
    future.completeExceptionally(error);
    return future;
  }

  /** As {@code InputStream.readNBytes}. */
  public static byte[] readAtMost(InputStream in, int mostBytes) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    while (out.size() < mostBytes) {
      int count = in.read(buffer, 0, Math.min(buffer.length, mostBytes - out.size()));
      if (count < 0) {
        break;
      }
      out.write(buffer, 0, count);
    }
    return out.toByteArray();
  }
}
