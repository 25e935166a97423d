package dev.ghostline.steam;

import static java.util.Objects.requireNonNull;

import com.codedisaster.steamworks.SteamAPI;
import com.codedisaster.steamworks.SteamException;
import com.codedisaster.steamworks.SteamLibraryLoader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Tries this module against the Steam client that is running: as a host, or with a code as a guest.
 */
final class SteamCheck {
  /** Spacewar, Valve's sample, which every account may run. */
  private static final String APP_ID = "480";

  private SteamCheck() {}

  public static void main(String[] args) throws IOException, SteamException {
    if (args.length > 1 || (args.length == 1 && LobbyFinder.lobbyOf(args[0]) == 0)) {
      System.err.println("Usage: java -jar steam-check.jar [CODE]");
      System.exit(2);
    }
    Path appId = Path.of("steam_appid.txt");
    if (Files.notExists(appId)) {
      Files.writeString(appId, APP_ID).toFile().deleteOnExit();
    }
    SteamAPI.loadLibraries(new FromTheJar(Files.createTempDirectory("steam-check")));
    SteamAPI.InitResult result = SteamAPI.initEx();
    if (result != SteamAPI.InitResult.OK) {
      System.err.println(
          "FAILED: Steam did not start (" + result + "). Is its client running, and signed in?");
      System.exit(1);
    }
    System.exit(check(args) ? 0 : 1);
  }

  private static boolean check(String[] args) {
    try {
      Checkup checkup =
          new Checkup(SteamProvider.forEveryone(), SteamAPI::runCallbacks, System.out::println);
      if (args.length == 0) {
        checkup.host();
      } else {
        checkup.join(args[0]);
      }
      System.out.println("All passed.");
      return true;
    } catch (RuntimeException e) {
      System.err.println("FAILED: " + e.getMessage());
      return false;
    } finally {
      SteamAPI.shutdown();
    }
  }

  /** steamworks4j has its native libraries in its jar, and leaves loading them to the program. */
  private record FromTheJar(Path folder) implements SteamLibraryLoader {
    FromTheJar {
      folder.toFile().deleteOnExit();
    }

    @Override
    public boolean loadLibrary(String name) {
      boolean isWindows64 =
          System.getProperty("os.name").startsWith("Windows")
              && System.getProperty("os.arch").contains("64");
      String file = System.mapLibraryName(isWindows64 ? name + "64" : name);
      try (InputStream in = requireNonNull(SteamAPI.class.getResourceAsStream("/" + file), file)) {
        Path copy = folder.resolve(file);
        Files.copy(in, copy);
        copy.toFile().deleteOnExit();
        System.load(copy.toString());
        return true;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
