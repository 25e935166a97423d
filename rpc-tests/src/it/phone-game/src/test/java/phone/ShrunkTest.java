package phone;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A client that is shrunk, optimized and obfuscated plays against an untouched server. */
class ShrunkTest {
  private static final long MOST_BYTES = 3_000_000;
  private static final String KEEP_MAIN =
      "-keep class phone.ClientMain { public static void main(java.lang.String[]); }\n";

  private static Path client;

  /** Netty knows Android by this property, which the command line cannot set. */
  public static final class AsAndroid {
    public static void main(String[] args) {
      System.setProperty("java.vm.name", "Dalvik");
      ClientMain.main(args);
    }
  }

  @BeforeAll
  static void shrink() throws Exception {
    client = Shrinker.shrink("client", KEEP_MAIN);
  }

  @Test
  void isSmallAndObfuscated() throws IOException {
    long before = Jars.all().stream().mapToLong(jar -> jar.toFile().length()).sum();
    long after = Files.size(client);
    System.out.printf(
        "phone-game: the client and all its libraries shrink from %,d to %,d bytes%n",
        before, after);

    assertTrue(after <= MOST_BYTES, after + " bytes");
    try (ZipFile jar = new ZipFile(client.toFile())) {
      assertNull(jar.getEntry("phone/Item.class"));
      assertNull(jar.getEntry("phone/Rarity.class"));
      assertNull(jar.getEntry("dev/ghostline/NetClient.class"));
    }
  }

  @Test
  void plays() throws Exception {
    play(true, "-cp", client.toString(), "phone.ClientMain");
  }

  /** As Netty does by itself on JDK 25. */
  @Test
  void playsOnVarHandlesInPlaceOfUnsafe() throws Exception {
    play(true, "-Dio.netty.noUnsafe=true", "-cp", client.toString(), "phone.ClientMain");
  }

  /**
   * Without X25519, Unsafe, JMX or the flight recorder, and on the paths that Netty has for
   * Android.
   */
  @Test
  void playsOnARuntimeThatPosesAsAndroid(@TempDir Path directory) throws Exception {
    Path providers =
        Files.writeString(
            directory.resolve("providers"),
            "security.provider.1=SUN\nsecurity.provider.2=SunJCE\nsecurity.provider.3=\n");

    play(
        false,
        "--limit-modules=java.base,java.logging",
        "-Djava.security.properties=" + providers,
        "-cp",
        client + File.pathSeparator + "target/test-classes",
        AsAndroid.class.getName());
  }

  /** Android's default rules keep these, so the check for stale stubs sees renamed members. */
  @Test
  void playsWithItsAnnotationsKept() throws Exception {
    String attributes =
        "-keepattributes RuntimeVisible*Annotations,AnnotationDefault,Signature,InnerClasses,"
            + "EnclosingMethod\n";

    Path annotated = Shrinker.shrink("annotated", KEEP_MAIN + attributes);

    play(true, "-cp", annotated.toString(), "phone.ClientMain");
  }

  private static void play(boolean hasOwnX25519, String... launch) throws Exception {
    String untouched = Jars.all().stream().map(Path::toString).collect(joining(File.pathSeparator));
    Process server = java(List.of("-cp", untouched, "phone.ServerMain"));
    try {
      List<String> arguments = new ArrayList<>(List.of(launch));
      arguments.add(server.inputReader().readLine());
      arguments.add(server.inputReader().readLine());
      Process player = java(arguments);

      assertEquals(
          List.of(
              "own X25519 " + hasOwnX25519,
              "result receipt EPIC sword",
              "bag coin COMMON null",
              "counts {EPIC=1}",
              "gold 0 to 7",
              "predicted 5.0",
              "LEFT"),
          player.inputReader().lines().toList());
      assertEquals(0, player.waitFor());
      assertEquals(
          List.of("sold Item[name=sword, rarity=EPIC, engraving=null] for 7", "LEFT"),
          server.inputReader().lines().toList());
    } finally {
      server.destroyForcibly();
    }
  }

  private static Process java(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    CompletableFuture.delayedExecutor(60, TimeUnit.SECONDS).execute(process::destroyForcibly);
    return process;
  }
}
