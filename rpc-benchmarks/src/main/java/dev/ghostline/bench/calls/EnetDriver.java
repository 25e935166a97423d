package dev.ghostline.bench.calls;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** The same calls over ENet, in a small C program that is compiled on the spot. */
public final class EnetDriver {
  private final Path program;

  private EnetDriver(Path program) {
    this.program = program;
  }

  /** Compiles the driver. Empty without a C compiler or ENet's headers. */
  public static Optional<EnetDriver> compile() throws InterruptedException {
    try (InputStream source =
        requireNonNull(EnetDriver.class.getResourceAsStream("enet_calls.c"))) {
      Path program = Files.createTempFile("enet-calls", "");
      program.toFile().deleteOnExit();
      Process compiler =
          new ProcessBuilder(
                  "cc", "-O2", "-pthread", "-o", program.toString(), "-x", "c", "-", "-lenet")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      try (OutputStream in = compiler.getOutputStream()) {
        source.transferTo(in);
      }
      return compiler.waitFor() == 0 ? Optional.of(new EnetDriver(program)) : Optional.empty();
    } catch (IOException noCompiler) {
      return Optional.empty();
    }
  }

  /** Runs it once, and returns the calls a second. */
  public double measure(Duration ramp, Duration turn) throws IOException, InterruptedException {
    Process run =
        new ProcessBuilder(
                program.toString(), Long.toString(ramp.toMillis()), Long.toString(turn.toMillis()))
            .start();
    String output = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (run.waitFor() != 0) {
      throw new IllegalStateException("The ENet driver ended with status " + run.exitValue());
    }
    return Double.parseDouble(output.strip());
  }
}
