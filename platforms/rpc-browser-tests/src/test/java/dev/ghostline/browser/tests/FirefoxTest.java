package dev.ghostline.browser.tests;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Firefox needs no driver here, since the page tells its facts by itself. */
class FirefoxTest {
  private static final String PREFERENCES =
      """
      user_pref("network.dns.disabled", true);
      user_pref("network.proxy.type", 0);
      user_pref("network.trr.mode", 5);
      user_pref("network.captive-portal-service.enabled", false);
      user_pref("network.connectivity-service.enabled", false);
      user_pref("datareporting.policy.dataSubmissionEnabled", false);
      user_pref("browser.aboutwelcome.enabled", false);
      user_pref("termsofuse.bypassNotification", true);
      """;

  @ParameterizedTest
  @ValueSource(strings = {"WebTransport", "WebSocket"})
  void everyTypeArrivesRight(String way, @TempDir Path profile) throws Exception {
    File program = Await.program("firefox-esr", "firefox");
    Files.writeString(profile.resolve("user.js"), PREFERENCES);
    try (Match match = new Match()) {
      Facts facts = new Facts();
      String page = match.page(facts, way.equals("WebSocket") ? "websocket" : "auto", "");
      Process firefox =
          new ProcessBuilder(
                  program.getPath(),
                  "--headless",
                  "--no-remote",
                  "--profile",
                  profile.toString(),
                  page)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        match.checkEverything(facts, way);
      } finally {
        List<ProcessHandle> helpers = firefox.descendants().toList();
        firefox.destroyForcibly().waitFor();
        helpers.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }
}
