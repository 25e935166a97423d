package phone;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Nothing that a game ships may need more than Android 8 has. */
class AndroidTest {
  private static final Path EXCUSED = Path.of("src/test/resources/excused.txt");
  private static final Path TOO_NEW = Path.of("target/test-classes/phone/AndroidTest$TooNew.class");

  private static Api26 android;

  /** Each of its calls would fail on a phone. */
  static final class TooNew extends CompletableFuture<String> {
    void run(ByteBuffer buffer) {
      buffer.flip();
      buffer.put(0, new byte[1]);
      copy();
    }
  }

  @BeforeAll
  static void readSignatures() throws IOException {
    android = new Api26(Stream.concat(Jars.all().stream(), Stream.of(TOO_NEW)).toList());
  }

  @Test
  void badCallsAreFound() throws IOException {
    assertEquals(
        List.of(
            "java.nio.ByteBuffer java.nio.ByteBuffer.flip()",
            "java.nio.ByteBuffer java.nio.ByteBuffer.put(int, byte[])",
            "java.util.concurrent.CompletableFuture phone.AndroidTest.TooNew.copy()"),
        android.missingFrom(TOO_NEW).stream().map(line -> line.split(" -> ")[1]).toList());
  }

  @Test
  void ghostlineAndTheStubsUseOnlyWhatAndroidHas() throws IOException {
    for (Path jar : Jars.own()) {
      // Android never has that optional jar, and the transport falls back to NIO without it.
      List<String> missing =
          android.missingFrom(jar).stream()
              .filter(
                  line ->
                      !line.matches(".*EpollBackend -> .*io\\.netty\\.channel\\.(epoll|unix)\\..*"))
              .toList();

      assertEquals("", String.join("\n", missing), jar.toString());
    }
    System.out.println(
        "phone-game: API 26 has all that is used by "
            + Jars.own().stream().map(Path::getFileName).toList());
  }

  @Test
  void whatTheyUseOfOtherLibrariesIsThereOrExcused() throws Exception {
    Path used =
        Shrinker.shrink(
            "used",
            "-keep class dev.ghostline.**, phone.** { *; }\n-dontoptimize\n-dontobfuscate\n");
    List<String> missing =
        android.missingFrom(used).stream()
            .filter(line -> !line.startsWith("dev.ghostline.") && !line.startsWith("phone."))
            .toList();
    List<String> excused =
        Files.readAllLines(EXCUSED).stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();

    assertEquals(
        "",
        String.join(
            "\n",
            missing.stream().filter(line -> excused.stream().noneMatch(line::matches)).toList()),
        "Not in " + EXCUSED);
    for (String excuse : excused) {
      assertTrue(missing.stream().anyMatch(line -> line.matches(excuse)), "Unused: " + excuse);
    }
    System.out.println(
        "phone-game: other libraries have "
            + missing.size()
            + " references that "
            + EXCUSED
            + " explains");
  }
}
