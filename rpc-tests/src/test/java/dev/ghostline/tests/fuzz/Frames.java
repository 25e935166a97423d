package dev.ghostline.tests.fuzz;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An input as a list of datagrams. They are set apart by a marker, not by lengths, so that a
 * mutation which inserts or removes bytes spoils only one of them.
 */
final class Frames {
  private static final String MARKER = "\u00fe\u00ed<>";

  private Frames() {}

  static byte[] join(List<byte[]> frames) {
    return frames.stream()
        .map(frame -> new String(frame, StandardCharsets.ISO_8859_1))
        .collect(Collectors.joining(MARKER))
        .getBytes(StandardCharsets.ISO_8859_1);
  }

  static List<byte[]> split(byte[] input) {
    return Stream.of(new String(input, StandardCharsets.ISO_8859_1).split(MARKER, -1))
        .map(frame -> frame.getBytes(StandardCharsets.ISO_8859_1))
        .toList();
  }
}
