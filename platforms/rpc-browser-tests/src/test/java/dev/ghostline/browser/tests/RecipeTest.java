package dev.ghostline.browser.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * Builds a game outside the project from installed jars, and plays it. Its pom.xml, its page and
 * the command are taken from the manual.
 */
class RecipeTest {
  private static final Path ROOT = Path.of("../..");
  private static final Path GAMES = ROOT.resolve("rpc-tests/src/it");

  @TempDir Path project;

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(ROOT.resolve("docs/" + page)))
        .results()
        .map(block -> block.group(1).strip())
        .toList();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.writeString(project.resolve(name), text);
  }

  private void writeProject() throws IOException {
    Path game = GAMES.resolve("web-game");
    try (Stream<Path> files = Files.walk(game)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        write(game.relativize(file).toString(), Files.readString(file));
      }
    }
    List<String> recipe = blocks("browser.md", "xml");
    String gameplay =
        "<dependency><groupId>dev.ghostline</groupId><artifactId>rpc-gameplay</artifactId>"
            + "<version>0.1.0-SNAPSHOT</version></dependency>";
    write(
        "pom.xml",
        blocks("tutorial.md", "xml")
            .get(0)
            .replace("</dependencies>", gameplay + recipe.get(0) + "</dependencies>")
            .replace("</plugins>", recipe.get(1) + "</plugins>"));
    write("src/main/resources/page/index.html", blocks("browser.md", "html").get(0));
    write(
        "settings.xml",
        Files.readString(GAMES.resolve("settings.xml"))
            .replace(
                "@localRepositoryUrl@",
                Path.of(System.getProperty("localRepository")).toUri().toString()));
  }

  private void build() throws Exception {
    String typed =
        blocks("browser.md", "sh").stream()
            .flatMap(String::lines)
            .filter(line -> line.contains("copy-dependencies"))
            .findFirst()
            .orElseThrow();
    List<String> command = new ArrayList<>(List.of(typed.split(" +", -1)));
    command.set(0, Await.program("mvn").toString());
    command.add("--batch-mode");
    command.add("--global-settings=settings.xml");
    command.add("-Dmaven.repo.local=" + Path.of("target/it-repository").toAbsolutePath());
    Path log = project.resolve("build.log");
    ProcessBuilder maven = new ProcessBuilder(command).directory(project.toFile());
    maven.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    Process build = maven.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(build.waitFor(10, TimeUnit.MINUTES) && build.exitValue() == 0)
          .as(Files.readString(log))
          .isTrue();
    } finally {
      build.destroyForcibly();
    }
  }

  @Test
  void aGameThatFollowsTheManualPlays() throws Exception {
    writeProject();
    build();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = "target/classes" + File.pathSeparator + "target/dependency/*";
    ChromeDriver browser = Chromium.start();
    Process host =
        new ProcessBuilder(java, "-cp", classes, "com.example.Host")
            .directory(project.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      browser.get(host.inputReader(UTF_8).readLine().substring("Open ".length()));
      Await.until(browser::getTitle, "IN_PROGRESS: Ann 1"::equals);
      List<String> console = new ArrayList<>();
      Await.until(
          () -> {
            browser.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .forEach(console::add);
            return console.toString();
          },
          text ->
              text.contains("coins 10 to 7: [Sword[metal=GOLD, engraving=null]]{GOLD=2}GOLD")
                  && text.contains("forged Sword[metal=GOLD, engraving=Zoë]"));

      browser.executeCdpCommand(
          "Page.addScriptToEvaluateOnNewDocument",
          Map.of("source", "WebAssembly.validate = () => false"));
      browser.navigate().refresh();
      Await.until(browser::getPageSource, page -> page.contains("has no WebAssembly GC"));
    } finally {
      host.destroyForcibly().waitFor();
      browser.quit();
    }
  }
}
