package dev.ghostline.sessions;

import dev.ghostline.sessions.testing.ProviderContract;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** LAN providers on ephemeral loopback ports. */
final class LanStore implements ProviderContract.Store {
  private final List<LanProvider> hosts = new ArrayList<>();

  static LanProvider.Builder local() {
    return LanProvider.builder().loopbackOnly().ports(0, 0).window(Duration.ofMillis(240));
  }

  @Override
  public LanProvider newHost() {
    hosts.add(local().build());
    return hosts.get(hosts.size() - 1);
  }

  @Override
  public LanProvider newPlayer() {
    return local()
        .ask(hosts.stream().map(LanProvider::localAddress).filter(Objects::nonNull).toList())
        .build();
  }
}
