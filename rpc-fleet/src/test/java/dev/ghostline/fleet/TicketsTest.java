package dev.ghostline.fleet;

import static dev.ghostline.fleet.TestFleet.KEYS;
import static dev.ghostline.fleet.TestFleet.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.ghostline.NetClient;
import dev.ghostline.sessions.LanProvider;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.SessionSettings;
import dev.ghostline.sessions.Sessions;
import dev.ghostline.testing.SimulatedGame;
import dev.ghostline.testing.SimulatedNetwork;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Key;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TicketsTest {
  private static final SessionSettings RAID = SessionSettings.of("raid", 40);
  private static final KeyPair NEXT_KEYS = TicketKeys.generate();

  private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");
  private final Clock clock = ((InstantSource) () -> now).withZone(ZoneOffset.UTC);
  private final TicketIssuer issuer = issuerWith(KEYS);
  private final Sessions sessions =
      Sessions.builder(SCHEMA)
          .provider(LanProvider.builder().loopbackOnly().ports(0, 0).build())
          .build();
  private final TicketGate gate =
      new TicketGate(sessions, List.of(KEYS.getPublic(), NEXT_KEYS.getPublic()), clock);

  /** The hook waits for the gate's thread, so that virtual time cannot outrun it. */
  private final SimulatedGame game =
      new SimulatedGame(
          new SimulatedNetwork(1),
          SCHEMA,
          server ->
              server.preLogin(
                  login -> CompletableFuture.completedFuture(Waiting.await(gate.apply(login)))));

  private Session session;

  @BeforeEach
  void host() throws InterruptedException {
    session = sessions.await(sessions.create(game.server(), RAID));
  }

  @AfterEach
  void close() {
    sessions.close();
    game.close();
  }

  private TicketIssuer issuerWith(KeyPair keys) {
    return new TicketIssuer(keys.getPrivate(), Duration.ofSeconds(30), clock);
  }

  /** Who got in, or why not. */
  private String present(String ticket) {
    NetClient client = game.connect(NetClient.builder(SCHEMA).login(ticket), game.network().open());
    game.runUntil(() -> client.isConnected() || client.isClosed());
    return client.isClosed()
        ? client.disconnectReason().message()
        : "in as " + game.playerOf(client).identity();
  }

  private static String sign(JWSHeader header, JWTClaimsSet claims, JWSSigner signer)
      throws Exception {
    SignedJWT ticket = new SignedJWT(header, claims);
    ticket.sign(signer);
    return ticket.serialize();
  }

  @Test
  void aTicketAdmitsItsPlayerOnce() {
    String ticket = issuer.issue("Åda \"1\"", session);
    assertThat(present(ticket)).isEqualTo("in as Åda \"1\"");
    assertThat(present(ticket)).isEqualTo("the ticket has been used");
    assertThat(present(issuerWith(NEXT_KEYS).issue("bo", session))).isEqualTo("in as bo");
  }

  @Test
  void aTicketExpiresAfterItsLifetimeAndTheLeeway() {
    String first = issuer.issue("ada", session);
    String second = issuer.issue("bo", session);
    now = now.plusSeconds(35);
    assertThat(present(first)).isEqualTo("in as ada");
    now = now.plusSeconds(1);
    assertThat(present(second)).isEqualTo("the ticket has expired");
  }

  @Test
  void aClockThatJumpsBackRevivesNoTicket() {
    String ticket = issuer.issue("ada", session);
    assertThat(present(ticket)).isEqualTo("in as ada");
    now = now.plusSeconds(3600);
    assertThat(present(issuer.issue("bo", session))).isEqualTo("in as bo");
    String ahead = issuer.issue("cy", session);
    now = now.minusSeconds(3599);
    assertThat(present(ticket)).isEqualTo("the ticket has been used");
    assertThat(present(ahead)).isEqualTo("the ticket is from the future");
    assertThat(present(issuer.issue("di", session))).isEqualTo("in as di");
  }

  @Test
  void aTicketIsForOneServerAndOneSession() throws InterruptedException {
    assertThat(present(issuer.issue("ada", TestFleet.session(RAID))))
        .isEqualTo("the ticket is for another server");
    String old = issuer.issue("ada", session);
    host();
    assertThat(present(old)).isEqualTo("the ticket is for another session");
    sessions.await(sessions.destroy());
    assertThat(present(issuer.issue("ada", session))).isEqualTo("the server takes no players now");
  }

  @Test
  void forgeriesAreRefusedAndDoNotSpendTheRealTicket() throws Exception {
    String real = issuer.issue("ada", session);
    SignedJWT parsed = SignedJWT.parse(real);
    JWTClaimsSet claims = parsed.getJWTClaimsSet();
    String[] parts = real.split("\\.", -1);
    List<String> forgeries =
        List.of(
            issuerWith(TicketKeys.generate()).issue("ada", session),
            parts[0]
                + "."
                + Base64URL.encode(claims.toString().replace("\"ada\"", "\"eve\""))
                + "."
                + parts[2],
            parts[0] + "." + parts[1] + "." + Base64URL.encode(new byte[64]),
            sign(
                new JWSHeader.Builder(JWSAlgorithm.HS256).type(TicketIssuer.TYPE).build(),
                claims,
                new MACSigner(KEYS.getPublic().getEncoded())),
            sign(
                new JWSHeader(JWSAlgorithm.ES256),
                claims,
                new ECDSASigner(KEYS.getPrivate(), Curve.P_256)));
    assertThat(forgeries).map(this::present).containsOnly("the ticket is forged");

    String endless =
        sign(
            parsed.getHeader(),
            new JWTClaimsSet.Builder(claims).expirationTime(null).build(),
            new ECDSASigner(KEYS.getPrivate(), Curve.P_256));
    List<String> malformed =
        List.of(
            "hello",
            "..",
            "bnVsbA.e30.AA",
            Base64URL.encode("{\"a\":" + "[".repeat(2500)) + ".e30.AA",
            new PlainJWT(claims).serialize(),
            endless);
    assertThat(malformed).map(this::present).containsOnly("the ticket is malformed");
    assertThat(present("")).isEqualTo("a ticket is needed");
    assertThat(present(real)).isEqualTo("in as ada");
  }

  @Test
  void theHostOfAListenServerNeedsNoTicket() {
    assertThat(game.awaitJoin(game.add(game.server().connectLocal())).isConnected()).isTrue();
  }

  private static String pem(String label, Key key) {
    return "-----BEGIN %s-----\r\n%s\r\n-----END %s-----\r\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(key.getEncoded()), label);
  }

  @Test
  void keysAreReadFromPemAndWrongOnesAreNamed(@TempDir Path folder) throws Exception {
    Path secret =
        Files.writeString(
            folder.resolve("secret.pem"), "\uFEFF" + pem("PRIVATE KEY", KEYS.getPrivate()));
    Path both =
        Files.writeString(
            folder.resolve("both.pem"),
            pem("PUBLIC KEY", KEYS.getPublic()) + pem("PUBLIC KEY", NEXT_KEYS.getPublic()));
    assertThat(TicketKeys.loadPrivate(secret)).isEqualTo(KEYS.getPrivate());
    assertThat(TicketKeys.loadPublic(both))
        .containsExactly(KEYS.getPublic(), NEXT_KEYS.getPublic());

    KeyPairGenerator larger = KeyPairGenerator.getInstance("EC");
    larger.initialize(384);
    Path wrong =
        Files.writeString(
            folder.resolve("wrong.pem"), pem("PUBLIC KEY", larger.generateKeyPair().getPublic()));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TicketKeys.loadPublic(wrong))
        .withMessageContainingAll("wrong.pem", "P-256");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TicketKeys.loadPublic(secret))
        .withMessageContainingAll("secret.pem", "PUBLIC KEY");
    assertThatThrownBy(() -> TicketKeys.loadPrivate(folder.resolve("none.pem")))
        .hasCauseInstanceOf(IOException.class)
        .hasMessageContaining("none.pem");
  }
}
