package phone;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.codehaus.mojo.animal_sniffer.SignatureBuilder;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
import org.codehaus.mojo.animal_sniffer.logging.PrintWriterLogger;

/** Animal Sniffer with the signatures of Android 8, and of what its build tools add. */
final class Api26 {
  private static final Path SIGNATURES = Path.of("target/android/gummy-bears-api-26.signature");

  /** Android's tools rewrite records into plain classes. */
  private static final Set<String> DESUGARED = Set.of("java.lang.Record");

  private static final Pattern FINDING =
      Pattern.compile("([\\w/$-]+)\\.class.*?: Undefined reference[^:]*: (.*)");

  private final Map<String, Clazz> known;

  /**
   * The libraries are added to the signatures, and not merely ignored, so that a method which one
   * of their classes inherits from the JDK is checked too.
   */
  Api26(List<Path> libraries) throws IOException {
    ByteArrayOutputStream merged = new ByteArrayOutputStream();
    try (InputStream android = Files.newInputStream(SIGNATURES)) {
      PrintWriterLogger quiet = new PrintWriterLogger(new PrintStream(new ByteArrayOutputStream()));
      SignatureBuilder builder = new SignatureBuilder(new InputStream[] {android}, merged, quiet);
      for (Path library : libraries) {
        builder.process(library.toFile());
      }
      builder.close();
    }
    known = SignatureChecker.loadClasses(new ByteArrayInputStream(merged.toByteArray()));
  }

  /** What a jar or class file uses and Android lacks, each as "class -> reference". */
  List<String> missingFrom(Path code) throws IOException {
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    SignatureChecker checker =
        new SignatureChecker(known, DESUGARED, new PrintWriterLogger(new PrintStream(log, true)));
    checker.setSourcePath(List.of());
    checker.setAnnotationTypes(List.of("dev.ghostline.internal.platform.JvmOnly"));
    checker.process(code.toFile());
    return log.toString().lines().map(Api26::shorten).distinct().sorted().toList();
  }

  private static String shorten(String line) {
    Matcher finding = FINDING.matcher(line);
    return finding.find() ? finding.group(1).replace('/', '.') + " -> " + finding.group(2) : line;
  }
}
