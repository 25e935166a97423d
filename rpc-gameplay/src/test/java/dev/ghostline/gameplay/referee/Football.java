package dev.ghostline.gameplay.referee;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.joml.Vector3f;

/** One play of a real match, tracked by Last Row (Friends of Tracking): 22 tracks at 20 Hz. */
final class Football {
  static final int HERTZ = 20;

  /** Empty without the file. */
  static final List<List<Vector3f>> TRACKS = read();

  private Football() {}

  static Path file() {
    return Path.of(System.getProperty("ghostline.data", ""), "football.csv");
  }

  private static List<List<Vector3f>> read() {
    if (!Files.exists(file())) {
      return List.of();
    }
    Map<Double, TreeMap<Double, Vector3f>> byId = new TreeMap<>();
    try (Stream<String> lines = Files.lines(file())) {
      lines
          .skip(1)
          .map(
              line -> Arrays.stream(line.split(",", -1)).mapToDouble(Double::parseDouble).toArray())
          .forEach(
              cells ->
                  byId.computeIfAbsent(cells[0], id -> new TreeMap<>())
                      .put(
                          cells[1],
                          new Vector3f((float) cells[2], (float) cells[4], (float) cells[3])));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return byId.values().stream().map(frames -> List.copyOf(frames.values())).toList();
  }
}
