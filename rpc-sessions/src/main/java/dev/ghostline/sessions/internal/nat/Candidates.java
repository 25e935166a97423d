package dev.ghostline.sessions.internal.nat;

import dev.ghostline.internal.platform.Backports;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The addresses at which one end may be reached.
 *
 * @param direct the likeliest first; those past {@link #MOST_DIRECT} are left out
 * @param relayed its allocation on the TURN server, if it has one
 */
public record Candidates(List<InetSocketAddress> direct, @Nullable InetSocketAddress relayed) {
  public static final int MOST_DIRECT = 8;
  public static final Candidates NONE = new Candidates(List.of(), null);

  public Candidates {
    direct = direct.stream().distinct().limit(MOST_DIRECT).collect(Backports.toList());
  }

  public Candidates withoutDirect() {
    return new Candidates(List.of(), relayed);
  }
}
