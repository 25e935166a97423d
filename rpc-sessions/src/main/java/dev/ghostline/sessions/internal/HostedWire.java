package dev.ghostline.sessions.internal;

import dev.ghostline.internal.platform.Backports;
import dev.ghostline.sessions.Session;
import dev.ghostline.sessions.internal.nat.Candidates;
import dev.ghostline.sessions.internal.nat.Offer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a lobby service and players who host say, in the lines of {@link LobbyWire}.
 * docs/protocol-paths.md has the routes. Reading something else throws IllegalArgumentException.
 */
public final class HostedWire {
  public static final String PREFIX = "v1/hosted/";
  public static final String GAMES = PREFIX + "games";
  public static final String WITHDRAWALS = PREFIX + "withdrawals";
  public static final String LOOKUPS = PREFIX + "lookups";
  public static final String OFFERS = PREFIX + "offers";
  public static final String MAIL = PREFIX + "mail";

  private static final int SECRET_BYTES = 18;
  private static final Pattern SECRET = Pattern.compile("[\\w-]{24}");

  /**
   * A game as its host lists it.
   *
   * @param isOpen false once the session is destroyed. Its players may still need a new path.
   */
  public record Game(
      Session session, Candidates candidates, boolean isPublic, boolean relayOnly, boolean isOpen) {
    public Game {
      candidates = relayOnly ? candidates.withoutDirect() : candidates;
    }
  }

  /**
   * The servers that one end is to use. Their names are unresolved.
   *
   * @param stun null for the lobby service's own host, at {@code stunPort}
   */
  public record Servers(@Nullable String stun, int stunPort, @Nullable Relay relay) {}

  /** A TURN server and credentials for it. */
  public record Relay(String host, int port, String username, String password) {}

  /** An offer, and where the lobby service saw its guest. */
  public record Letter(Offer offer, InetAddress source) {}

  private HostedWire() {}

  public static String newSecret() {
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    return encode(secret);
  }

  public static String readSecret(Form form) {
    String secret = form.text("secret");
    if (!SECRET.matcher(secret).matches()) {
      throw new IllegalArgumentException("A secret is 24 characters of URL-safe Base64");
    }
    return secret;
  }

  public static Form write(Game game) {
    return put(LobbyWire.write(game.session()), game.candidates())
        .put("public", game.isPublic())
        .put("relayOnly", game.relayOnly())
        .put("open", game.isOpen());
  }

  public static Game readGame(Form form) {
    return new Game(
        LobbyWire.readSession(form),
        readCandidates(form),
        form.flag("public"),
        form.flag("relayOnly"),
        form.flag("open"));
  }

  public static Form put(Form form, Servers servers) {
    form.put("stun", servers.stun()).put("stunPort", servers.stunPort());
    Relay relay = servers.relay();
    return relay == null
        ? form
        : form.put("turn", relay.host())
            .put("turnPort", relay.port())
            .put("username", relay.username())
            .put("password", relay.password());
  }

  public static Servers readServers(Form form) {
    String turn = form.optional("turn");
    return new Servers(
        form.optional("stun"),
        portOf(form, "stunPort"),
        turn == null
            ? null
            : new Relay(
                turn, portOf(form, "turnPort"), form.text("username"), form.text("password")));
  }

  private static int portOf(Form form, String name) {
    return (int) form.number(name, 1, 0xFFFF);
  }

  public static Form write(Offer offer) {
    return put(
        new Form().put("secret", offer.secret()).put("round", offer.round()), offer.candidates());
  }

  public static Offer readOffer(Form form) {
    return new Offer(readSecret(form), form.count("round"), readCandidates(form));
  }

  public static Form write(Letter letter) {
    return write(letter.offer()).put("source", encode(letter.source().getAddress()));
  }

  public static Letter readLetter(Form form) {
    return new Letter(readOffer(form), hostOf(decode(form.text("source"))));
  }

  private static Form put(Form form, Candidates candidates) {
    InetSocketAddress relayed = candidates.relayed();
    return form.put(
            "direct",
            candidates.direct().stream().map(HostedWire::textOf).collect(Collectors.joining(".")))
        .put("relayed", relayed == null ? null : textOf(relayed));
  }

  private static Candidates readCandidates(Form form) {
    String relayed = form.optional("relayed");
    List<InetSocketAddress> direct =
        Stream.of(form.text("direct").split("\\.", -1))
            .filter(text -> !text.isEmpty())
            .map(HostedWire::addressOf)
            .collect(Backports.toList());
    return new Candidates(direct, relayed == null ? null : addressOf(relayed));
  }

  /** As bytes, so that a stranger's candidate can never be a name to look up. */
  private static String textOf(InetSocketAddress address) {
    byte[] host = address.getAddress().getAddress();
    return encode(
        ByteBuffer.allocate(host.length + Short.BYTES)
            .put(host)
            .putShort((short) address.getPort())
            .array());
  }

  private static InetSocketAddress addressOf(String text) {
    byte[] bytes = decode(text);
    int portAt = Math.max(0, bytes.length - Short.BYTES);
    InetAddress host = hostOf(Arrays.copyOf(bytes, portAt));
    return new InetSocketAddress(host, ByteBuffer.wrap(bytes).getChar(portAt));
  }

  public static InetAddress hostOf(byte[] bytes) {
    try {
      return InetAddress.getByAddress(bytes);
    } catch (UnknownHostException e) {
      throw new IllegalArgumentException("An address has 4 or 16 bytes, not " + bytes.length, e);
    }
  }

  public static String encode(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static byte[] decode(String text) {
    return Base64.getUrlDecoder().decode(text);
  }
}
