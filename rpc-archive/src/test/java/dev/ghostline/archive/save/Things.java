package dev.ghostline.archive.save;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.PlayerController;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.archive.Saves;
import dev.ghostline.archive.storage.Restorable;
import dev.ghostline.archive.storage.SaveInfo;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetList;
import dev.ghostline.collection.NetMap;
import dev.ghostline.collection.NetSet;
import dev.ghostline.gameplay.interpolation.NetTransform;
import dev.ghostline.gameplay.prediction.Grounded;
import dev.ghostline.gameplay.prediction.PredictedInt;
import dev.ghostline.gameplay.prediction.PredictedMovement;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import org.joml.Quaternionf;
import org.joml.Vector3f;

/** The classes that the tests save. */
final class Things {
  static final Schema SCHEMA =
      Schema.of(
          Everything.class,
          Node.class,
          Pocket.class,
          Spark.class,
          Door.class,
          Boat.class,
          Hero.class,
          Account.class,
          Terrain.class,
          Arrow.class,
          NetTransform.class,
          Walk.class,
          PredictedInt.class);

  enum Metal {
    IRON,
    GOLD,
    TIN
  }

  sealed interface Shape {}

  record Disc(@Quantized(min = 0, max = 1, precision = 0.1) double radius) implements Shape {}

  record Dot() implements Shape {}

  record Tree(String label, List<Tree> branches) {}

  @UseMarshalers(NoteMarshaler.class)
  static final class Note {
    final List<String> lines = new ArrayList<>();
    double angle;
  }

  static final class NoteMarshaler implements Marshaler<Note> {
    private static final Quantizer COARSE = Quantizer.of(0, 360, 10);

    @Override
    public Signature signature() {
      return Signature.variable("note");
    }

    @Override
    public void write(Note note, ValueWriter out) {
      out.writeCount(note.lines.size());
      note.lines.forEach(out::writeString);
      out.writeQuantized(note.angle, COARSE);
    }

    @Override
    public Note read(ValueReader in) {
      Note note = new Note();
      for (int left = in.readCount(); left > 0; left--) {
        note.lines.add(in.readString());
      }
      note.angle = in.readQuantized(COARSE);
      return note;
    }
  }

  @NetClass
  @Saved
  abstract static class Everything extends Actor {
    @Replicated boolean flag;
    @Replicated byte small;
    @Replicated short medium;
    @Replicated char letter;
    @Replicated long large;

    @Replicated
    @Quantized(min = 0, max = 10, precision = 1)
    float rounded;

    @Replicated
    @Quantized(min = 0, max = 10)
    long clamped;

    @Replicated
    @Quantized(min = 0, max = 1, precision = 1e-9)
    double[] fine = {};

    @Replicated Double boxed;

    @Replicated(condition = Condition.OWNER_ONLY)
    String text = "";

    @Replicated UUID id;
    @Replicated Metal metal;
    @Replicated Shape shape;
    @Replicated Tree tree;
    @Replicated Note note;
    @Replicated byte[] blob;
    @Replicated Map<Integer, Set<Metal>> nested;
    @Replicated final Quaternionf turn = new Quaternionf();
    @Replicated final NetList<String> list = new NetList<>();
    @Replicated final NetMap<String, Integer> map = new NetMap<>();
    @Replicated final NetBytes bytes = new NetBytes(9);

    @Replicated
    @Saved(false)
    int passing = 7;

    @Saved private int secret;
    @Saved final List<Metal> ledger = new ArrayList<>(List.of(Metal.TIN));
    int elsewhere;

    @Replicated
    abstract int getPushed();

    abstract void setPushed(int value);

    @Saved
    int getOutside() {
      return elsewhere;
    }

    void setOutside(int value) {
      elsewhere = value;
    }

    void fill(Random random) {
      flag = random.nextBoolean();
      small = (byte) random.nextInt();
      medium = (short) random.nextInt();
      letter = (char) random.nextInt();
      large = random.nextLong();
      rounded = random.nextFloat() * 100 - 50;
      clamped = random.nextLong();
      fine = random.doubles(random.nextInt(4)).map(each -> each < 0.5 ? 0 : each).toArray();
      boxed = pick(random, null, Double.NaN, -0.0, Double.NEGATIVE_INFINITY, random.nextDouble());
      text = pick(random, null, "", "naïve 🚣 \"</script>\n", "x".repeat(random.nextInt(300)));
      id = new UUID(random.nextLong(), random.nextLong());
      metal = pick(random, null, Metal.GOLD, Metal.TIN);
      shape = pick(random, null, new Dot(), new Disc(random.nextDouble()));
      tree = new Tree("root", List.of(new Tree("leaf" + random.nextInt(), List.of())));
      note = new Note();
      note.lines.addAll(Collections.nCopies(random.nextInt(3), "line"));
      note.angle = random.nextDouble();
      blob = new byte[] {1, (byte) random.nextInt()};
      nested = Map.of(random.nextInt(), Set.of(Metal.IRON));
      turn.set(random.nextFloat(), 2, -3, random.nextFloat());
      list.add("item" + random.nextInt());
      map.put("key", random.nextInt());
      bytes.set(random.nextInt(9), (byte) random.nextInt());
      passing = 8;
      secret = random.nextInt();
      ledger.add(0, Metal.GOLD);
      elsewhere = random.nextInt();
      setPushed(random.nextInt());
    }

    List<Object> values() {
      byte[] copy = new byte[bytes.length()];
      bytes.get(0, copy, 0, copy.length);
      return Arrays.asList(
          flag,
          small,
          medium,
          letter,
          large,
          rounded,
          clamped,
          Arrays.toString(fine),
          boxed,
          text,
          id,
          metal,
          shape,
          tree,
          note == null ? null : List.of(note.lines, note.angle),
          Arrays.toString(blob),
          nested,
          List.of(turn.x, turn.y, turn.z, turn.w),
          List.copyOf(list),
          Map.copyOf(map),
          Arrays.toString(copy),
          secret,
          List.copyOf(ledger),
          elsewhere,
          getPushed());
    }
  }

  @SafeVarargs
  static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @NetClass
  @Saved
  static class Node extends Actor implements Restorable {
    final Pocket pocket = addComponent(Pocket.class);
    final List<String> heard = new ArrayList<>();
    @Replicated int number;
    @Replicated Actor next;
    @Saved Pocket purse;
    @Replicated final NetSet<Node> friends = new NetSet<>();

    @Override
    protected void beginPlay() {
      heard.add(
          "begin, next "
              + (next instanceof Node node ? node.number : -1)
              + (Saves.infoOf(this) == null ? "" : ", restored"));
    }

    @Override
    public void onRestored(SaveInfo save) {
      heard.add("restored, next begun " + (next instanceof Node node && node.hasBegunPlay()));
    }

    @Override
    protected void endPlay(EndReason reason) {
      heard.add("end " + reason);
    }
  }

  @NetClass
  static class Pocket extends ActorComponent {
    @Replicated int coins;
  }

  @NetClass
  static class Spark extends Actor {}

  @NetClass
  @Saved
  static class Door extends Actor implements Restorable {
    @Replicated boolean open;
    @Replicated int width;
    @Replicated Actor key;
    int restores;

    @Override
    public void onRestored(SaveInfo save) {
      restores++;
    }
  }

  @NetClass
  @Saved(staysInWorld = true)
  static class Boat extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
  }

  @NetClass
  abstract static class Walk extends PredictedMovement<Walk.Keys, Walk.Spot>
      implements Grounded<Walk.Spot> {
    record Keys(boolean forward) {}

    record Spot(float x, long ground) {}

    /** A released game may have a property of any name. */
    @Replicated int state;

    Walk() {
      super(60, new Spot(0, 0));
    }

    @Override
    protected Keys sampleInput() {
      return new Keys(false);
    }

    @Override
    protected Keys idleInput(Spot spot) {
      return new Keys(false);
    }

    @Override
    protected Spot step(Spot spot, Keys keys, float seconds) {
      return spot;
    }

    @Override
    protected void locate(Spot spot, Vector3f position, Quaternionf rotation) {
      position.set(spot.x(), 0, 0);
    }

    @Override
    public NetTransform groundOf(Spot spot) {
      return world().findActor(spot.ground()) instanceof Boat boat ? boat.transform : null;
    }

    @Override
    public Spot restoredOn(NetTransform ground, Spot spot) {
      return new Spot(spot.x(), ground == null ? 0 : ground.actor().netId());
    }
  }

  @NetClass
  @Saved
  static class Hero extends Actor {
    final NetTransform transform = addComponent(NetTransform.class);
    final Walk walk = addComponent(Walk.class);
    final PredictedInt ammo = addComponent(PredictedInt.class);
  }

  @NetClass
  @Saved
  static class Account extends PlayerController {
    @Replicated int gold;
  }

  @NetClass
  @Saved
  static class Terrain extends Actor {
    @Saved byte[] heights;
    @Saved Tree growth;
  }

  record Aim(Actor at) {
    Aim {
      requireNonNull(at, "it aims at nothing");
    }
  }

  @NetClass
  @Saved
  static class Arrow extends Actor {
    @Saved Aim aim;
  }

  private Things() {}
}
