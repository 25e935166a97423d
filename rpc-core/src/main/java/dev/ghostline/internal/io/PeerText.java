package dev.ghostline.internal.io;

import dev.ghostline.internal.platform.Ascii;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Keeps text that a peer may have chosen from forging log lines or steering a terminal. */
public final class PeerText {
  private static final int MOST_CHARS = 1000;
  private static final int MOST_CAUSES = 8;

  private PeerText() {}

  public static String escape(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .limit(MOST_CHARS)
        .forEach(
            codePoint -> {
              switch (Character.getType(codePoint)) {
                case Character.CONTROL,
                    Character.FORMAT,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR,
                    Character.SURROGATE ->
                    safe.append("\\u").append(Ascii.hex(codePoint, 4));
                default -> safe.appendCodePoint(codePoint);
              }
            });
    return text.codePointCount(0, text.length()) > MOST_CHARS ? safe + "..." : safe.toString();
  }

  /**
   * A stand-in with the same stack traces, since a game's exception may quote a peer's argument.
   */
  public static Throwable escape(Throwable error) {
    return escape(error, MOST_CAUSES);
  }

  private static Throwable escape(Throwable error, int causes) {
    Throwable cause = error.getCause();
    Throwable copy =
        new Escaped(
            escape(describe(error)),
            cause == null || causes == 0 ? null : escape(cause, causes - 1));

    copy.setStackTrace(error.getStackTrace());
    return copy;
  }

  /** A game's exception may compute its message, and fail at that too. */
  private static String describe(Throwable error) {
    try {
      return error.toString();
    } catch (RuntimeException unprintable) {
      return error.getClass().getName();
    }
  }

  /** An address as people type it: {@code 10.0.0.1:7777}, with an IPv6 host in brackets. */
  public static String address(SocketAddress address) {
    if (!(address instanceof InetSocketAddress inet)) {
      return escape(address.toString());
    }
    String host = escape(inet.getHostString());
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host)
        + ":"
        + inet.getPort();
  }

  /** The UTF-8 of as much of the text as fits, cut between characters. */
  public static byte[] truncate(String text, int maxBytes) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int length = Math.min(bytes.length, maxBytes);
    while (length < bytes.length && length > 0 && (bytes[length] & 0xC0) == 0x80) {
      length--;
    }
    return Arrays.copyOf(bytes, length);
  }

  private static final class Escaped extends Exception {
    private static final long serialVersionUID = 1;

    Escaped(String description, @Nullable Throwable cause) {
      super(description, cause);
    }
  }
}
