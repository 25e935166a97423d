package dev.ghostline.tests.nat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ghostline.netty.NettyTransport;
import dev.ghostline.sessions.internal.stun.Stun;
import dev.ghostline.sessions.internal.stun.TurnAccount;
import dev.ghostline.sessions.internal.stun.TurnClient;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.function.BooleanSupplier;

/** For the script "nat": ADDRESS. It checks what the simulated relay assumes of the real one. */
public final class RealRelay {
  private final NettyTransport socket = NettyTransport.open();
  private final TurnClient.Relayed relayed = new TurnClient.Relayed();
  private final long startNs = System.nanoTime();

  private RealRelay() {}

  public static void main(String[] args) {
    new RealRelay().check(new InetSocketAddress(args[0], 3478));
  }

  private static TurnAccount accountUntil(InetSocketAddress server, Instant expiry) {
    String username = expiry.getEpochSecond() + ":test";
    byte[] secret = System.getenv("GHOSTLINE_RELAY_SECRET").getBytes(UTF_8);
    return new TurnAccount(
        server,
        username,
        Base64.getEncoder().encodeToString(Stun.hmac(secret, username.getBytes(UTF_8))));
  }

  private void check(InetSocketAddress server) {
    TurnAccount lasting = accountUntil(server, Instant.now().plusSeconds(3600));
    TurnClient crashed = new TurnClient(socket, lasting, new SecureRandom());
    run("an allocation", crashed, () -> crashed.relayed() != null);
    TurnClient restarted = new TurnClient(socket, lasting, new SecureRandom());
    run("another on the same port", restarted, () -> restarted.relayed() != null);
    free(restarted);

    Instant expiry = Instant.now().plusSeconds(4);
    TurnClient brief = new TurnClient(socket, accountUntil(server, expiry), new SecureRandom());
    run("another after a release", brief, () -> brief.relayed() != null);
    InetSocketAddress first = brief.relayed();
    run("the expiry", brief, () -> Instant.now().isAfter(expiry.plusSeconds(3)));
    if (!first.equals(brief.relayed())) {
      throw new AssertionError("An allocation did not outlast its credentials: " + brief.trouble());
    }
    free(brief);

    TurnClient late = new TurnClient(socket, accountUntil(server, expiry), new SecureRandom());
    run("the refusal of expired credentials", late, () -> late.trouble().contains("credentials"));
  }

  private void free(TurnClient client) {
    client.release();
    for (long fromNs = nowNs(); nowNs() - fromNs < 2_000_000_000L; ) {
      socket.idle(10_000_000);
    }
  }

  private void run(String what, TurnClient client, BooleanSupplier isDone) {
    for (long fromNs = nowNs(); !isDone.getAsBoolean(); socket.idle(10_000_000)) {
      if (nowNs() - fromNs > 15_000_000_000L) {
        throw new AssertionError("No end to the wait for " + what + ": " + client.trouble());
      }
      client.verify();
      client.tick(nowNs());
      socket.poll(
          (data, length, sender, arrival) -> client.onDatagram(data, length, nowNs(), relayed));
    }
    System.out.println(nowNs() / 1_000_000 + " ms: " + what);
  }

  private long nowNs() {
    return System.nanoTime() - startNs;
  }
}
