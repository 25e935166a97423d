package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.NetClient;
import dev.ghostline.net.ForwardingTransport;
import dev.ghostline.net.NetPath;
import dev.ghostline.net.PeerAddress;
import dev.ghostline.net.Transport;
import dev.ghostline.testing.LinkFaults;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedTransport;
import java.net.InetAddress;
import java.net.SocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A connection on something like TCP, which may stall but then delivers everything. */
class StreamTest {
  private static final int MOST_BYTES = 700;

  private final SimulatedGame game = Chatter.game(builder -> {});
  private End serverEnd;
  private End clientEnd;
  private Chatter chatter;
  private Chatter copy;

  private static final class End extends ForwardingTransport {
    final List<byte[]> held = new ArrayList<>();
    final SocketAddress other;
    boolean stalls;
    boolean drops;
    int largest;

    final PeerAddress peer =
        new PeerAddress() {
          @Override
          public InetAddress source() {
            return null;
          }

          @Override
          public NetPath path() {
            return NetPath.DIRECT;
          }

          @Override
          public boolean isStream() {
            return true;
          }

          @Override
          public int maxDatagramBytes() {
            return MOST_BYTES;
          }
        };

    End(Transport own, Transport other) {
      super(own);
      this.other = other.localAddress();
    }

    @Override
    public List<SocketAddress> resolveAll(SocketAddress address) {
      return List.of(peer);
    }

    @Override
    public void poll(Receiver receiver) {
      super.poll((data, length, sender, at) -> receiver.onDatagram(data, length, peer, at));
    }

    @Override
    public void send(byte[] data, int length, SocketAddress recipient) {
      largest = Math.max(largest, length);
      if (!drops) {
        held.add(Arrays.copyOf(data, length));
      }
    }

    @Override
    public void flush() {
      if (!stalls) {
        held.forEach(datagram -> super.send(datagram, datagram.length, other));
        held.clear();
      }
    }

    int heldBytes() {
      return held.stream().mapToInt(datagram -> datagram.length).sum();
    }
  }

  @BeforeEach
  void connect() {
    game.network().setFaults(LinkFaults.NONE.withDelay(Duration.ofMillis(25)));
    SimulatedTransport listening = game.network().bind(7778);
    SimulatedTransport dialling = game.network().open();
    serverEnd = new End(listening, dialling);
    clientEnd = new End(dialling, listening);
    game.server().alsoListen(serverEnd);
    NetClient client =
        game.awaitJoin(game.add(Chatter.client().connect(clientEnd, clientEnd.peer)));
    chatter = game.server().world().spawn(Chatter.class, game.server().players().iterator().next());
    game.run(Duration.ofSeconds(3));
    copy = client.world().actors(Chatter.class).iterator().next();
  }

  @Test
  void whatIsLateIsNotSentAgain() {
    serverEnd.stalls = true;
    clientEnd.stalls = true;
    chatter.clientDownload(new byte[1500]);
    copy.serverUpload(new byte[1500]);
    game.run(Duration.ofSeconds(3));

    assertThat(serverEnd.heldBytes()).isBetween(1500, 2900);
    assertThat(clientEnd.heldBytes()).isBetween(1500, 2900);
    serverEnd.stalls = false;
    clientEnd.stalls = false;
    game.run(Duration.ofMillis(100));
    assertThat(copy.blockSizes).containsExactly(1500);
    assertThat(chatter.blockSizes).containsExactly(1500);
  }

  @Test
  void stateWaitsWhileItBacksUpAndThenComesFresh() {
    serverEnd.stalls = true;
    for (int tick = 0; tick < 180; tick++) {
      chatter.value += tick * tick;
      game.step();
    }
    // The shorter ones are pings and acknowledgements.
    assertThat(serverEnd.held).filteredOn(datagram -> datagram.length > 36).hasSizeBetween(1, 15);

    serverEnd.stalls = false;
    game.runUntil(() -> copy.value == chatter.value, Duration.ofMillis(200));
  }

  @Test
  void whatATransportDroppedIsStillResent() {
    serverEnd.drops = true;
    clientEnd.drops = true;
    chatter.clientSay(1);
    copy.serverSay(2);
    game.run(Duration.ofSeconds(1));
    serverEnd.drops = false;
    clientEnd.drops = false;
    game.run(Duration.ofSeconds(2));

    assertThat(copy.heard).containsExactly(1);
    assertThat(chatter.heard).containsExactly(2);
  }

  @Test
  void bothEndsKeepToTheDatagramsThatThePathCarries() {
    chatter.clientDownload(new byte[5000]);
    copy.serverUpload(new byte[5000]);
    game.run(Duration.ofSeconds(2));

    assertThat(serverEnd.largest).isBetween(MOST_BYTES - 50, MOST_BYTES);
    assertThat(clientEnd.largest).isBetween(MOST_BYTES - 50, MOST_BYTES);
  }
}
