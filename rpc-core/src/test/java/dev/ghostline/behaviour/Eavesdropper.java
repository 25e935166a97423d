package dev.ghostline.behaviour;

import dev.ghostline.NetClient;
import dev.ghostline.testing.SimulatedGame;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Keeps every datagram of a plaintext game, lost ones included, and searches them for text. */
final class Eavesdropper {
  private final SimulatedGame game;
  private final Map<SocketAddress, List<byte[]>> byRecipient = new HashMap<>();

  Eavesdropper(SimulatedGame game) {
    this.game = game;
    game.network()
        .setTap(
            (from, to, datagram) ->
                byRecipient.computeIfAbsent(to, unused -> new ArrayList<>()).add(datagram));
  }

  /** A text that occurs nowhere by chance. */
  static String secret(SplittableRandom random) {
    StringBuilder text = new StringBuilder();
    random.ints(16, 'A', 'z').forEach(text::appendCodePoint);
    return text.toString();
  }

  /** Those of the secrets that were sent to a client, at any bit offset. */
  Set<String> sentTo(NetClient client, Collection<String> secrets) {
    // The middle alone, since a difference leaves out the ends that it shares with its baseline.
    Map<Long, String> byMiddle = new HashMap<>();
    for (String secret : secrets) {
      byMiddle.put(
          ByteBuffer.wrap(secret.getBytes(StandardCharsets.UTF_8))
              .order(ByteOrder.LITTLE_ENDIAN)
              .getLong(4),
          secret);
    }
    Set<String> found = new HashSet<>();
    for (byte[] datagram : byRecipient.get(game.transportOf(client).localAddress())) {
      long window = 0;
      for (int bit = 0; bit < datagram.length * 8; bit++) {
        window = (window >>> 1) | ((long) (datagram[bit / 8] >> (bit % 8)) << 63);
        String secret = byMiddle.get(window);
        if (secret != null) {
          found.add(secret);
        }
      }
    }
    return found;
  }
}
