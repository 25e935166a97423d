package dev.ghostline.internal.keep;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;

/** When and where the save was made that an actor's values are from. */
public record Origin(long serverMicros, long unixMillis, String level, String version) {
  void write(BitWriter out) {
    out.writeVar(serverMicros);
    out.write(unixMillis, Long.SIZE);
    Tokens.writeText(out, level);
    Tokens.writeText(out, version);
  }

  static Origin read(BitReader in) {
    return new Origin(in.readVar(), in.read(Long.SIZE), Tokens.readText(in), Tokens.readText(in));
  }
}
