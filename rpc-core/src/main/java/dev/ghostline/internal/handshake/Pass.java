package dev.ghostline.internal.handshake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.internal.link.packet.Goodbye;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a client that moves between servers logs in with, in place of the game's own login.
 *
 * <pre>
 * pass = step:2 | sized ticket, sized last word: unless the step is 0
 * </pre>
 *
 * @param ticket from the server that it leaves; the client cannot read it
 * @param lastWord what the target said as it turned the client away
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Pass(Step step, byte[] ticket, String lastWord) {
  public static final int MOST_TICKET_BYTES = 1024;

  public enum Step {
    /** Asks the target for a place, while the client plays on. */
    PROBE,
    ARRIVE,
    /** Comes back to the source, because the target did not take it after all. */
    RETURN
  }

  private static final List<Step> STEPS = List.of(Step.PROBE, Step.ARRIVE, Step.RETURN);

  static void write(BitWriter out, @Nullable Pass pass) {
    out.write(pass == null ? 0 : 1 + STEPS.indexOf(pass.step), 2);
    if (pass != null) {
      out.writeSized(pass.ticket);
      out.writeSized(PeerText.truncate(pass.lastWord, Goodbye.MOST_MESSAGE_BYTES));
    }
  }

  static @Nullable Pass read(BitReader in) {
    int step = in.readInt(2);
    return step == 0
        ? null
        : new Pass(
            STEPS.get(step - 1),
            in.readSized(MOST_TICKET_BYTES),
            new String(in.readSized(Goodbye.MOST_MESSAGE_BYTES), UTF_8));
  }
}
