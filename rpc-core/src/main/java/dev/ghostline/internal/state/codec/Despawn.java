package dev.ghostline.internal.state.codec;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.world.Ending;
import java.util.List;

/**
 * The message that ends an actor on a client.
 *
 * <pre>
 * reason:3 | var microseconds
 * </pre>
 */
public record Despawn(Ending ending, long micros) {
  private static final List<Ending> REASONS =
      List.of(
          Ending.DESTROYED, Ending.IRRELEVANT, Ending.TORN_OFF, Ending.DISCONNECTED, Ending.TRAVEL);

  private static final int REASON_BITS = 3;

  public void write(BitWriter out) {
    out.write(REASONS.indexOf(ending), REASON_BITS);
    out.writeVar(micros);
  }

  public static Despawn read(BitReader in) {
    int code = in.readInt(REASON_BITS);
    MalformedException.check(code < REASONS.size(), "a despawn has no known reason");
    return new Despawn(REASONS.get(code), in.readCounter());
  }
}
