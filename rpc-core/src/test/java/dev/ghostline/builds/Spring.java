package dev.ghostline.builds;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.Condition;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.annotation.WireName;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetMap;
import dev.ghostline.marshal.Marshaler;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Signature;
import dev.ghostline.marshal.ValueReader;
import dev.ghostline.marshal.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The older of two builds of a game. Names on the wire let both be compiled together. */
final class Spring {
  static final Schema SCHEMA = Schema.of(Hero.class, Pack.class, Statue.class).withVersion("1.9");

  private Spring() {}

  enum Mood {
    CALM,
    CROSS,
    SULKY
  }

  record Item(@MaxLength(10) String name, @Quantized(min = 0, max = 10) int count) {}

  record Point(float x, float y) {}

  static final class PointMarshaler implements Marshaler<Point> {
    @Override
    public Signature signature() {
      return Signature.of(Primitive.FLOAT, Primitive.FLOAT);
    }

    @Override
    public void write(Point point, ValueWriter out) {
      out.writeFloat(point.x);
      out.writeFloat(point.y);
    }

    @Override
    public Point read(ValueReader in) {
      return new Point(in.readFloat(), in.readFloat());
    }
  }

  @NetClass
  @WireName("game.Hero")
  @UseMarshalers(PointMarshaler.class)
  abstract static class Hero extends Actor {
    final List<Object> heard = new ArrayList<>();
    final Pack left = addComponent(Pack.class);
    final Pack right = addComponent(Pack.class);

    @Replicated int hp = 100;

    @Replicated
    @Quantized(min = -10, max = 10)
    int luck = 7;

    @Replicated int gold = 5;

    @Replicated(condition = Condition.OWNER_ONLY)
    int rank;

    @Replicated
    @MaxLength(4)
    String title = "";

    @Replicated Mood mood = Mood.CALM;

    @Replicated
    @Quantized(min = -100, max = 100, precision = 1)
    Point at = new Point(0, 0);

    @Replicated Actor target;
    @Replicated final NetMap<Mood, Item> gifts = new NetMap<>();
    @Replicated final NetBytes map = new NetBytes(4);

    int updates;

    @Override
    protected void onUpdated() {
      updates++;
    }

    @Server(reliable = true, withValidation = false)
    abstract void dance();

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Integer> haggle();

    @Server(reliable = true, withValidation = false, requiresOwnership = false)
    abstract void poke();

    @Server(reliable = true, withValidation = false)
    abstract void shout(String words);

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Item> trade(Item item, Mood mood);

    @Server(reliable = false, withValidation = false)
    abstract void walk(@Quantized(min = -100, max = 100, precision = 1) Point to);

    @Server(reliable = true, withValidation = false)
    abstract void wave();

    @Server(reliable = true, withValidation = false)
    abstract void hoard(List<Item> items);

    @Server(reliable = true, withValidation = false, propagate = true)
    abstract void cheer(Mood mood);

    @Client(reliable = true, lane = 3)
    abstract CompletableFuture<Item> offer(Mood mood);

    @NetMulticast(reliable = true)
    abstract void show(List<Item> items, @Nullable Actor about);

    void dance_Implementation() {}

    int haggle_Implementation() {
      return 0;
    }

    void poke_Implementation() {}

    void shout_Implementation(String words) {}

    Item trade_Implementation(Item item, Mood mood) {
      return item;
    }

    void walk_Implementation(Point to) {}

    void wave_Implementation() {}

    void hoard_Implementation(List<Item> items) {}

    boolean cheer_Implementation(Mood mood) {
      return heard.add(mood);
    }

    Item offer_Implementation(Mood mood) {
      return new Item(mood.name(), 2);
    }

    void show_Implementation(List<Item> items, @Nullable Actor about) {
      heard.add(items);
      heard.add(about);
    }
  }

  @NetClass
  @WireName("game.Pack")
  static class Pack extends ActorComponent {
    @Replicated int load;
  }

  /** The newer build has none. */
  @NetClass
  @WireName("game.Statue")
  static class Statue extends Actor {}
}
