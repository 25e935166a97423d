package dev.ghostline.browser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.browser.internal.js.Link;
import dev.ghostline.internal.util.Nanos;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The transport among two servers, as in a transfer, with links and a clock of the test's own. */
class BrowserTransportTest {
  private static final WebAddress SOURCE = new WebAddress("https://source.test/");
  private static final WebAddress TARGET = new WebAddress("https://target.test/");

  private final Map<String, FakeLink> links = new HashMap<>();
  private long nowNs;
  private final BrowserTransport transport =
      new BrowserTransport(
          new BrowserTransport.Browser() {
            @Override
            public Link dial(String url) {
              links.put(hostOf(url), new FakeLink());
              return links.get(hostOf(url));
            }

            @Override
            public WebAddress addressOf(String url) {
              return new WebAddress(url + "/");
            }

            @Override
            public String hostOf(String url) {
              return URI.create(url).getHost();
            }

            @Override
            public long nanoTime() {
              return nowNs;
            }
          });

  private static final class FakeLink implements Link {
    boolean isStream = true;
    boolean isUnreachable;
    boolean isClosed;
    byte[] waiting;

    @Override
    public void send(byte[] datagram) {}

    @Override
    public byte[] receive() {
      byte[] next = waiting;
      waiting = null;
      return next;
    }

    @Override
    public double getArrivalMillis() {
      return 0;
    }

    @Override
    public boolean isStream() {
      return isStream;
    }

    @Override
    public boolean isUnreachable() {
      return isUnreachable;
    }

    @Override
    public void close() {
      isClosed = true;
    }
  }

  private FakeLink sendTo(WebAddress server) {
    transport.send(new byte[1], 1, server);
    return links.get(URI.create(server.url).getHost());
  }

  private void poll() {
    transport.poll((data, length, sender, arrivalNanos) -> {});
  }

  private FakeLink talkTo(WebAddress server) {
    FakeLink link = sendTo(server);
    link.waiting = new byte[1];
    poll();
    return link;
  }

  @Test
  void aFirstServerThatCannotBeReachedEndsItAtOnce() {
    sendTo(SOURCE).isUnreachable = true;
    assertThatThrownBy(this::poll)
        .isInstanceOf(UncheckedIOException.class)
        .hasMessageContaining("source.test/ cannot be reached");
  }

  @Test
  void aTargetWhoseFirstDialFailedIsPlayedOnOnceItAnswers() {
    FakeLink left = talkTo(SOURCE);
    sendTo(TARGET).isUnreachable = true;
    for (int second = 0; second < 10; second++, nowNs += Nanos.SECOND) {
      assertThat(talkTo(TARGET).isClosed).isFalse();
    }
    assertThat(left.isClosed).isTrue();
  }

  @Test
  void aTargetThatIsGoneLeavesTheWayBackOpen() {
    talkTo(SOURCE);
    for (int second = 0; second < 10; second++, nowNs += Nanos.SECOND) {
      sendTo(TARGET).isUnreachable = true;
      poll();
    }
    assertThat(talkTo(SOURCE).isClosed).isFalse();
  }

  @Test
  void aWildcardStaysOnThePresentHostAfterAnotherHasRefused() {
    talkTo(SOURCE);
    talkTo(TARGET);
    talkTo(SOURCE);
    assertThat(transport.resolve(new InetSocketAddress(7001)))
        .hasToString("https://source.test:7001/");
  }

  @Test
  void itTellsThePresentServersWay() {
    talkTo(SOURCE).isStream = false;
    assertThat(transport.usesWebTransport()).isTrue();
    talkTo(TARGET);
    assertThat(transport.usesWebTransport()).isFalse();
  }
}
