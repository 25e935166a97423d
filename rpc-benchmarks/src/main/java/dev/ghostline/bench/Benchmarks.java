package dev.ghostline.bench;

import java.io.IOException;
import org.openjdk.jmh.Main;

/** Runs JMH. Without arguments: every benchmark, briefly, with allocation measured. */
public final class Benchmarks {
  private static final String QUICK_RUN = "-f 1 -wi 3 -w 1s -i 3 -r 1s -prof gc";

  private Benchmarks() {}

  /** Takes JMH's own options; {@code -h} lists them. */
  public static void main(String[] args) throws IOException {
    Main.main(args.length == 0 ? QUICK_RUN.split(" ") : args);
  }
}
