package dev.ghostline.archive.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.ghostline.archive.internal.replay.format.FileSource;
import dev.ghostline.archive.internal.replay.format.ReplayErrors;
import dev.ghostline.archive.internal.replay.format.ReplayIndex;
import dev.ghostline.archive.internal.replay.model.MemoryBudget;
import dev.ghostline.archive.internal.replay.print.ReplayPrinter;
import dev.ghostline.archive.internal.save.SavePrinter;
import dev.ghostline.archive.internal.save.SaveReader;
import dev.ghostline.archive.storage.ArchiveException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** The command that prints a file as JSON, with no game's classes at hand. */
public final class Print {
  private Print() {}

  /** Takes the path of one file. It exits with 1 if that cannot be read, and with 2 without one. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 1 || arguments[0].matches("-h|--help")) {
      System.err.println("Usage: java -jar print.jar FILE\nPrints a save or a replay as JSON.");
      System.exit(2);
    }
    Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8));
    try {
      print(Path.of(arguments[0]), out);
      out.flush();
    } catch (ArchiveException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static void print(Path file, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    if (!printIfReplay(file, json)) {
      new SavePrinter(json).print(SaveReader.read(file));
    }
    out.write('\n');
  }

  private static boolean printIfReplay(Path file, JsonWriter json) throws IOException {
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      return false;
    }
    try (FileSource source = new FileSource(file)) {
      boolean isReplay = ReplayIndex.isReplay(source);
      if (isReplay) {
        ReplayPrinter.print(
            new ReplayIndex(source, new MemoryBudget(MemoryBudget.usualBytes()), null), json);
      }
      return isReplay;
    } catch (RuntimeException error) {
      throw ReplayErrors.explain("The replay " + file, error);
    }
  }
}
