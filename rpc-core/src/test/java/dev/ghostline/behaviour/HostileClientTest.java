package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.AllowNonFinite;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Server;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.link.packet.Wire;
import dev.ghostline.internal.world.Part;
import dev.ghostline.net.DisconnectReason;
import dev.ghostline.net.DisconnectReason.Kind;
import dev.ghostline.net.DropCause;
import dev.ghostline.testing.SimulatedGame;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that is past the handshake, and keeps to no rule. */
class HostileClientTest {
  record Node(List<Node> children) {}

  @NetClass
  abstract static class Target extends Actor {
    final List<Object> ran = new ArrayList<>();

    @Server(reliable = true, withValidation = false)
    abstract void serverAim(float pitch);

    @Server(reliable = true, withValidation = false)
    abstract void serverAimAnywhere(@AllowNonFinite float pitch);

    @Server(reliable = true, withValidation = false)
    abstract void serverNumbers(@MaxLength(2_000_000_000) long[] numbers);

    @Server(reliable = true, withValidation = false)
    abstract void serverFlags(boolean[] flags);

    @Server(reliable = true, withValidation = false)
    abstract void serverTree(Node tree);

    @Server(reliable = true, withValidation = false)
    abstract void serverThrow(String text);

    @Client(reliable = true)
    abstract void clientOnly();

    void serverAim_Implementation(float pitch) {
      ran.add(pitch);
    }

    void serverAimAnywhere_Implementation(float pitch) {
      ran.add(pitch);
    }

    void serverNumbers_Implementation(long[] numbers) {
      ran.add(numbers);
    }

    void serverFlags_Implementation(boolean[] flags) {
      ran.add(flags);
    }

    void serverTree_Implementation(Node tree) {
      ran.add(tree);
    }

    void serverThrow_Implementation(String text) {
      throw new IllegalArgumentException(text);
    }

    void clientOnly_Implementation() {
      ran.add("clientOnly");
    }
  }

  private final SimulatedGame game = new SimulatedGame(Schema.of(Target.class));
  private final NetClient honest = game.join();
  private final RawClient raw = RawClient.joined(game);
  private final Target target =
      game.server().world().spawn(Target.class, game.server().players().get(1));

  @BeforeEach
  void replicate() {
    game.run(Duration.ofMillis(100));
  }

  @AfterEach
  void close() {
    game.close();
  }

  private static Consumer<BitWriter> floatOf(float value) {
    return out -> out.write(Float.floatToRawIntBits(value), 32);
  }

  private void assertClosedAlone(String words) {
    DisconnectReason reason = raw.awaitGoodbye();

    assertThat(reason.kind()).isEqualTo(Kind.MALFORMED);
    assertThat(reason.message()).contains(words);
    assertThat(target.ran).isEmpty();
    assertThat(game.server().players()).containsExactly(game.playerOf(honest));
  }

  @ParameterizedTest
  @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY})
  void aNonFiniteNumberIsRejectedUnlessTheParameterOptsIn(float value) {
    raw.call(target, "serverAimAnywhere", floatOf(value));
    game.step();
    assertThat(target.ran).containsExactly(value);
    target.ran.clear();

    raw.call(target, "serverAim", floatOf(value));
    raw.call(target, "serverAim", floatOf(1));
    assertClosedAlone("NaN or infinite");
    Target own = game.server().world().spawn(Target.class, game.playerOf(honest));
    game.step();
    assertThatThrownBy(() -> game.copyOf(own, honest).serverAim(value))
        .hasMessageContaining("@AllowNonFinite");
  }

  @Test
  void aDecoderAllocatesNoMoreThanTheBytesCouldFill() {
    // Had it tried for these 16 GB, it would have failed in another way.
    raw.call(target, "serverNumbers", out -> out.writeVar(2 * 2_000_000_000L));

    assertClosedAlone("more than the data could hold");
  }

  static Stream<Object[]> breaches() {
    return Stream.of(
        breach(
            "too many elements",
            test ->
                test.call(
                    "serverFlags",
                    out -> {
                      out.writeVar(2 * 4097);
                      out.writeBytes(new byte[513], 0, 513);
                    })),
        breach(
            "nested too deeply",
            test ->
                test.call(
                    "serverTree",
                    out -> {
                      IntStream.range(0, 16).forEach(level -> out.writeVar(2));
                      out.writeVar(0);
                    })),
        breach("not UTF-8", test -> test.call("serverThrow", out -> out.write(0xFF02, 16))),
        breach("ends too early", test -> test.call("serverAim", out -> {})),
        breach("longer than its values", test -> test.call("serverAim", out -> out.write(0, 40))),
        breach("wrong direction", test -> test.call("clientOnly", out -> {})),
        breach(
            "does not have",
            test -> test.raw.sendMessage(9000, Part.of(test.target).id(), out -> {})),
        breach("only a server may", test -> test.raw.sendMessage(Message.DESPAWN, 1, out -> {})),
        breach("only a server may", test -> test.raw.logIn()),
        breach("flow control", test -> test.raw.sendChunk(300_000, new byte[1])),
        breach(
            "over the size limit",
            test -> test.raw.sendChunk(test.raw.written(), new byte[] {-2, -1, 127})),
        breach("sent state", test -> test.raw.sendSections(out -> out.write(Wire.STATE, 17))),
        breach("unknown kind", test -> test.raw.sendSections(out -> out.write(7, 3))),
        breach(
            "too many sections",
            test ->
                test.raw.sendSections(
                    out -> IntStream.range(0, 33).forEach(i -> out.write(Wire.PING, 3)))),
        breach(
            "never sent",
            test ->
                test.raw.sendTraffic(
                    out -> {
                      out.writeBit(true);
                      out.writeBit(true);
                      out.writeVar(1_000_000);
                    })));
  }

  private static Object[] breach(String words, Consumer<HostileClientTest> act) {
    return new Object[] {words, act};
  }

  private void call(String method, Consumer<BitWriter> arguments) {
    raw.call(target, method, arguments);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("breaches")
  void aMalformedMessageClosesThatPeerAlone(String words, Consumer<HostileClientTest> act) {
    act.accept(this);

    assertClosedAlone(words);
  }

  @Test
  void nobodyCallsBeforeTheLoginOrForAnotherPlayer() {
    RawClient early = RawClient.agreed(game);
    early.call(target, "serverAim", floatOf(1));
    assertThat(early.awaitGoodbye().kind()).isEqualTo(Kind.MALFORMED);

    RawClient.joined(game).call(target, "serverAim", floatOf(1));
    game.step();
    assertThat(game.server().stats().dropped(DropCause.NOT_OWNER)).isEqualTo(1);
    assertThat(target.ran).isEmpty();
  }

  @Test
  void whatAClientSendsFarOverTheRateIsNotRead() {
    for (int i = 0; i < 2000; i++) {
      raw.sendChunk(5000, new byte[1000]);
    }
    game.step();

    assertThat(game.server().stats().datagramsRejected()).isBetween(1500L, 1600L);
    assertThat(game.server().players()).hasSize(2);
  }

  @Test
  void aClientCannotClaimThatItWasKicked() {
    List<DisconnectReason> reasons = new ArrayList<>();
    game.server().onLeave((player, reason) -> reasons.add(reason));
    raw.sayGoodbye(new DisconnectReason(Kind.KICKED, "by the admin"));
    game.step();

    assertThat(reasons).containsExactly(new DisconnectReason(Kind.LEFT, ""));
  }

  @Test
  void logsAreLimitedAndAPeersTextStaysText() {
    String forged = "x\nFORGED \u001b[2J\u202e";
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    PrintStream original = System.err;
    System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
    try (NetServer server =
        NetServer.builder(Schema.of(Target.class)).listen(game.network().bind(1))) {
      NetClient client = game.add(server.connectLocal());
      server.onJoin(player -> server.world().spawn(Target.class, player));
      client
          .world()
          .onSpawn(
              Target.class,
              copy -> IntStream.range(0, 1000).forEach(i -> copy.serverThrow(forged)));
      for (int tick = 0; tick < 120; tick++) {
        server.tick();
        game.step();
      }
      raw.sayGoodbye(new DisconnectReason(Kind.MALFORMED, forged));
      game.step();
      assertThat(server.stats().callsReceived()).isEqualTo(1000);
    } finally {
      System.setErr(original);
    }
    String text = log.toString(StandardCharsets.UTF_8);

    assertThat(text)
        .contains("MALFORMED: x\\u000aFORGED")
        .doesNotContain("\nFORGED", "\u001b", "\u202e");
    assertThat(text.lines().filter(line -> line.contains("A hook threw"))).hasSizeBetween(20, 23);
  }
}
