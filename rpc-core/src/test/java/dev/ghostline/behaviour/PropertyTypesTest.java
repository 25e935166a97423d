package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.marshal.InPlaceMarshaler;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import dev.ghostline.net.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PropertyTypesTest extends StateFixture {
  enum Team {
    RED,
    BLUE
  }

  record Vec(float x, float y, int layer) {}

  record Tree(String name, List<Tree> children) {}

  sealed interface Order {}

  record Go(Vec to) implements Order {}

  record Say(String text) implements Order {}

  static final class Point {
    float x;
    int y;
  }

  static final class PointMarshaler implements InPlaceMarshaler<Point> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.FLOAT, Primitive.INT);
    }

    @Override
    public void write(Point value, ValueWriter out) {
      out.writeFloat(value.x);
      out.writeInt(value.y);
    }

    @Override
    public Point read(ValueReader in) {
      Point point = new Point();
      readInto(point, in);
      return point;
    }

    @Override
    public void readInto(Point target, ValueReader in) {
      target.x = in.readFloat();
      target.y = in.readInt();
    }
  }

  static final class TextMarshaler implements Marshaler<StringBuilder> {
    @Override
    public Signature signature() {
      return Signature.variable("text");
    }

    @Override
    public void write(StringBuilder value, ValueWriter out) {
      out.writeString(value.toString());
    }

    @Override
    public StringBuilder read(ValueReader in) {
      return new StringBuilder(in.readString());
    }
  }

  @NetClass
  static class Everything extends Actor {
    @Replicated boolean flag;
    @Replicated byte tiny;
    @Replicated short small;
    @Replicated char letter;
    @Replicated int number;
    @Replicated long big;
    @Replicated float real;
    @Replicated double precise;

    @Replicated
    @Quantized(min = -10, max = 10, precision = 0.25)
    float coarse;

    @Replicated
    @Quantized(min = -5, max = 100)
    int ranged;

    @Replicated @Nullable Integer boxed;
    @Replicated String text = "";
    @Replicated @Nullable String maybeText;
    @Replicated Team team = Team.RED;
    @Replicated UUID id = new UUID(0, 0);
    @Replicated Vec vec = new Vec(0, 0, 0);
    @Replicated @Nullable Vec maybeVec;
    @Replicated Tree tree = new Tree("", List.of());
    @Replicated Order order = new Say("");
    @Replicated byte[] bytes = {};
    @Replicated int[][] grid = {};
    @Replicated String[] words = {};
    @Replicated List<Vec> path = List.of();
    @Replicated Set<Long> tags = Set.of();
    @Replicated Map<Team, String> names = Map.of();

    Object[] values() {
      return new Object[] {
        flag, tiny, small, letter, number, big, real, precise, coarse, ranged, boxed, text,
        maybeText, team, id, vec, maybeVec, tree, order, bytes, grid, words, path, tags, names
      };
    }

    void changeOne(SplittableRandom random) {
      long any = random.nextLong() >> random.nextInt(64);
      boolean coin = random.nextBoolean();
      Vec somewhere = new Vec((float) any, (float) random.nextDouble(), (int) any);
      switch (random.nextInt(25)) {
        case 0 -> flag = coin;
        case 1 -> tiny = (byte) any;
        case 2 -> small = (short) any;
        case 3 -> letter = (char) any;
        case 4 -> number = coin ? (int) any : Integer.MIN_VALUE;
        case 5 -> big = coin ? any : Long.MIN_VALUE;
        case 6 -> real = (float) any / 7;
        case 7 -> precise = (double) any / 7;
        case 8 -> coarse = random.nextInt(-40, 41) / 4f;
        case 9 -> ranged = random.nextInt(-5, 101);
        case 10 -> boxed = coin ? null : (int) any;
        case 11 -> text = "żółć 🎲 " + any;
        case 12 -> maybeText = coin ? null : "" + any;
        case 13 -> team = coin ? Team.RED : Team.BLUE;
        case 14 -> id = new UUID(any, ~any);
        case 15 -> vec = somewhere;
        case 16 -> maybeVec = coin ? null : somewhere;
        case 17 -> tree = new Tree("" + any, List.of(new Tree("leaf", List.of())));
        case 18 -> order = coin ? new Go(somewhere) : new Say("" + any);
        case 19 -> {
          bytes = new byte[random.nextInt(40)];
          random.nextBytes(bytes);
        }
        case 20 -> grid = new int[][] {random.ints(3).toArray(), {}};
        case 21 -> words = new String[] {"" + any, ""};
        case 22 -> path = Collections.nCopies(random.nextInt(4), somewhere);
        case 23 -> tags = Set.of(any, ~any);
        default -> names = Map.of(team, "" + any);
      }
    }
  }

  @NetClass
  @UseMarshalers({PointMarshaler.class, TextMarshaler.class})
  static class Mutables extends Actor {
    int reps;

    @Replicated(onRep = "count")
    int[] scores = new int[500];

    @Replicated(onRep = "count")
    Point replaced = new Point();

    @Replicated(onRep = "count")
    final Point inPlace = new Point();

    @Replicated(onRep = "count")
    StringBuilder notes = new StringBuilder();

    @Replicated(onRep = "count")
    List<String> lines = new ArrayList<>();

    @Replicated(condition = Condition.OWNER_ONLY)
    final Point aim = new Point();

    void count() {
      reps++;
    }
  }

  @NetClass
  static class Canvas extends Actor {
    @Replicated byte[] pixels = {};
    @Replicated int edition;
  }

  PropertyTypesTest() {
    super(Everything.class, Mutables.class, Canvas.class);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void everyWireTypeArrivesAndNeverFromTwoTicks(long seed) {
    restart(seed, builder -> {});
    NetClient client = join();
    game.network().setFaults(BAD);
    SplittableRandom random = new SplittableRandom(seed);
    Everything actor = world.spawn(Everything.class);
    Set<String> statesOfTheServer = new HashSet<>();
    for (int tick = 0; tick < 400; tick++) {
      for (int i = 0; i < 3; i++) {
        actor.changeOne(random);
      }
      statesOfTheServer.add(describe(actor));
      game.step();
      Everything copy = game.copyOf(actor, client);
      assertThat(copy == null || statesOfTheServer.contains(describe(copy))).isTrue();
    }
    heal();
    assertThat(game.copyOf(actor, client).values()).isEqualTo(actor.values());
    assertThat(await(actor, join()).values()).isEqualTo(actor.values());
  }

  private static String describe(Everything actor) {
    return Arrays.deepToString(actor.values());
  }

  @Test
  void aChangeInsideAMutableValueIsNoticed() {
    NetClient client = join();
    Mutables actor = world.spawn(Mutables.class);
    Mutables copy = await(actor, client);
    settle();
    assertThat(copy.reps).isZero();

    actor.scores[250] = 9;
    actor.replaced.x = 1.5f;
    actor.inPlace.y = -4;
    actor.notes.append("hello");
    actor.lines.add("one");
    assertThat(bytesSentIn(1)).isLessThan(400);
    settle();

    assertThat(copy.scores).isEqualTo(actor.scores);
    assertThat(copy.replaced.x).isEqualTo(1.5f);
    assertThat(copy.inPlace.y).isEqualTo(-4);
    assertThat(copy.notes).hasToString("hello");
    assertThat(copy.lines).containsExactly("one");
    assertThat(copy.reps).isEqualTo(5);
  }

  @Test
  void aFinalValueThatIsHiddenGoesBackInPlace() {
    NetClient client = join();
    Mutables actor = world.spawn(Mutables.class, game.playerOf(client), it -> it.aim.y = 8);
    Mutables copy = await(actor, client);
    assertThat(copy.aim.y).isEqualTo(8);
    actor.setOwner(null);
    settle();
    assertThat(copy.aim.y).isZero();
  }

  @Test
  void stateLargerThanAPacketArrivesWholeUnderLoss() {
    NetClient client = join();
    game.network().setFaults(BAD);
    Canvas canvas = world.spawn(Canvas.class);
    List<byte[]> editions = new ArrayList<>();
    SplittableRandom random = new SplittableRandom(4);
    for (int tick = 0; tick < 300; tick++) {
      if (tick % 10 == 0) {
        canvas.pixels = new byte[random.nextBoolean() ? 30_000 : random.nextInt(3000)];
        random.nextBytes(canvas.pixels);
        canvas.edition = editions.size();
        editions.add(canvas.pixels);
      }
      game.step();
      Canvas copy = game.copyOf(canvas, client);
      assertThat(copy == null || Arrays.equals(copy.pixels, editions.get(copy.edition))).isTrue();
    }
    heal();
    assertThat(game.copyOf(canvas, client).pixels).isEqualTo(canvas.pixels);
  }

  @Test
  void stateOverTheLimitIsReportedOnceAndTheRestGoesOn() {
    NetClient client = join();
    Canvas canvas = world.spawn(Canvas.class, null, it -> it.pixels = new byte[] {1});
    Canvas copy = await(canvas, client);

    canvas.pixels = new byte[Limits.DEFAULT.serverMessageBytes() + 1];
    canvas.edition = 1;
    assertThat(game.takeErrors(() -> steps(5)))
        .singleElement()
        .asString()
        .contains("Canvas.pixels", "over the limit");
    assertThat(copy.pixels).containsExactly(1);
    assertThat(copy.edition).isEqualTo(1);

    canvas.pixels = new byte[1_000_000];
    new SplittableRandom(1).nextBytes(canvas.pixels);
    game.runUntil(() -> copy.pixels.length > 1);
    assertThat(Arrays.equals(copy.pixels, canvas.pixels)).isTrue();
  }
}
