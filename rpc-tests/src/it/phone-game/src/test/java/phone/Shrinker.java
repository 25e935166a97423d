package phone;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import proguard.Configuration;
import proguard.ConfigurationParser;
import proguard.ProGuard;

/** ProGuard, with the rules that the jars carry. It throws on any warning. */
final class Shrinker {
  private Shrinker() {}

  /** Makes one jar of the game and all its libraries, beside the rules and the map of names. */
  static Path shrink(String name, String appRules) throws Exception {
    Path directory = Files.createDirectories(Path.of("target/shrunk").toAbsolutePath());
    Path out = directory.resolve(name + ".jar");
    Files.deleteIfExists(out);
    StringBuilder rules = new StringBuilder(appRules);
    for (Path jar : Jars.all()) {
      // Signatures and descriptors are not true of a merged jar.
      rules.append(
          "-injars '%s'(!META-INF/**,!module-info.class)\n".formatted(jar.toAbsolutePath()));
      rules.append(rulesIn(jar));
    }
    // No more than ProGuard needs, so that the rules must excuse whatever else Android lacks.
    for (String module : new String[] {"java.base", "java.logging", "jdk.jfr"}) {
      rules.append(
          "-libraryjars '<java.home>/jmods/%s.jmod'(!**.jar;!module-info.class)\n"
              .formatted(module));
    }
    rules.append("-outjars '%s'\n-printmapping '%s.map'\n-dontnote\n".formatted(out, name));
    Path file = Files.writeString(directory.resolve(name + ".pro"), rules);

    Configuration configuration = new Configuration();
    try (ConfigurationParser parser =
        new ConfigurationParser(file.toFile(), System.getProperties())) {
      parser.parse(configuration);
    }
    new ProGuard(configuration).execute();
    return out;
  }

  private static String rulesIn(Path jar) throws IOException {
    StringBuilder rules = new StringBuilder();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().startsWith("META-INF/proguard/")) {
          rules.append(new String(zip.getInputStream(entry).readAllBytes(), UTF_8)).append('\n');
        }
      }
    }
    return rules.toString();
  }
}
