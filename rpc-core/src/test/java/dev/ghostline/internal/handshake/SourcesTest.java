package dev.ghostline.internal.handshake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.internal.link.RoutedAddress;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import dev.ghostline.testing.SimulatedNetwork;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;

class SourcesTest {
  private static final class Relayed extends PeerAddress {
    private static final long serialVersionUID = 1;

    private final InetAddress source;

    Relayed(InetAddress source) {
      this.source = source;
    }

    @Override
    public InetAddress source() {
      return source;
    }

    @Override
    public NetPath path() {
      return NetPath.RELAYED;
    }
  }

  @Test
  void aPeerCountsAsItsSourceWhateverWayItComes() {
    InetSocketAddress direct = new InetSocketAddress("192.0.2.1", 1);
    Relayed relayed = new Relayed(direct.getAddress());

    assertThat(Sources.of(direct))
        .isEqualTo(Sources.of(relayed))
        .isEqualTo(Sources.of(new RoutedAddress(new SimulatedNetwork(0).open(), 1, relayed)))
        .isNotEqualTo(Sources.of(new Relayed(new InetSocketAddress("192.0.2.2", 1).getAddress())));
    assertThat(Sources.of(new Relayed(null))).isNotEqualTo(Sources.of(new Relayed(null)));
  }
}
