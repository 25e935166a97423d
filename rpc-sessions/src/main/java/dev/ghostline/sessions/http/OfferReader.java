package dev.ghostline.sessions.http;

import dev.ghostline.internal.platform.Log;
import dev.ghostline.sessions.internal.Form;
import dev.ghostline.sessions.internal.HostedWire;
import dev.ghostline.sessions.internal.Workers;
import dev.ghostline.sessions.internal.nat.HostTransport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Fetches the offers of a host's guests by long polling, on a thread of its own. */
final class OfferReader {
  private static final Log LOG = Log.of(InternetProvider.class);

  /** So that a flood of offers cannot use up the requests that the service allows this host. */
  private static final long LEAST_PERIOD_NS = TimeUnit.MILLISECONDS.toNanos(150);

  private static final long RETRY_NS = TimeUnit.SECONDS.toNanos(1);

  private final CountDownLatch stopped = new CountDownLatch(1);
  private final LobbyClient lobby;
  private final String credentials;
  private final HostTransport transport;

  private OfferReader(LobbyClient lobby, Form credentials, HostTransport transport) {
    this.lobby = lobby;
    this.credentials = credentials.toString();
    this.transport = transport;
  }

  static OfferReader start(LobbyClient lobby, Form credentials, HostTransport transport) {
    OfferReader reader = new OfferReader(lobby, credentials, transport);
    Workers.daemons("lobby-offers").newThread(reader::run).start();
    return reader;
  }

  /** The thread ends once its request is answered. */
  void stop() {
    stopped.countDown();
  }

  private void run() {
    try {
      long pauseNs = 0;
      while (!stopped.await(pauseNs, TimeUnit.NANOSECONDS)) {
        long startNs = System.nanoTime();
        pauseNs = fetch() ? LEAST_PERIOD_NS - (System.nanoTime() - startNs) : RETRY_NS;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean fetch() {
    try {
      for (HostedWire.Letter letter :
          lobby.call("POST", HostedWire.MAIL, credentials, OfferReader::lettersOf)) {
        transport.onOffer(letter.offer(), letter.source());
      }
      return true;
    } catch (RuntimeException e) {
      // The listing's renewal fails too, and says so.
      LOG.debug("Cannot fetch offers: {}", e.toString());
      return false;
    }
  }

  private static List<HostedWire.Letter> lettersOf(String body) {
    List<HostedWire.Letter> letters = new ArrayList<>();
    for (String line : body.split("\n", -1)) {
      if (!line.isEmpty()) {
        letters.add(HostedWire.readLetter(Form.parse(line)));
      }
    }
    return letters;
  }
}
