package dev.ghostline.builds;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.RpcContext;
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
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.builds.Spring.Point;
import dev.ghostline.collection.NetBytes;
import dev.ghostline.collection.NetMap;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@link Spring} after a patch. */
final class Summer {
  static final Schema SCHEMA =
      Schema.of(Champion.class, Spring.Pack.class, Aura.class, Dragon.class).withVersion("1.10");

  private Summer() {}

  enum Mood {
    @WireFallback
    CALM,
    @WireName("CROSS")
    ANGRY,
    @WireFallback("ANGRY")
    FURIOUS,
    @WireFallback("FURIOUS")
    BERSERK,
    MERRY
  }

  record Item(
      @WireDefault("MERRY") Mood charm,
      @WireName("count") @Quantized(min = 0, max = 1000) int amount,
      String name,
      @WireDefault("a long and tiresome description of it") String lore,
      @Nullable Point found) {
    static Item of(String name, int amount) {
      return new Item(Mood.MERRY, amount, name, "a long and tiresome description of it", null);
    }
  }

  @NetClass
  @WireName("game.Hero")
  @UseMarshalers(Spring.PointMarshaler.class)
  abstract static class Champion extends Actor {
    final List<Object> heard = new ArrayList<>();
    final Aura aura = addComponent(Aura.class);
    final Spring.Pack left = addComponent(Spring.Pack.class);
    final Spring.Pack right = addComponent(Spring.Pack.class);

    @Replicated
    @WireName("hp")
    int health = 100;

    @Replicated int mana;

    @Replicated(condition = Condition.OWNER_ONLY)
    int gold = 5;

    @Replicated int rank;

    @Replicated
    @MaxLength(40)
    String title = "";

    @Replicated Mood mood = Mood.CALM;

    @Replicated
    @Quantized(min = -500, max = 500, precision = 0.1)
    Point at = new Point(0, 0);

    @Replicated Actor target;
    @Replicated final NetMap<Mood, Item> gifts = new NetMap<>();
    @Replicated final NetBytes map = new NetBytes(4);

    @Client(reliable = true)
    abstract CompletableFuture<Integer> askAge();

    @NetMulticast(reliable = false)
    abstract void blink();

    @Server(reliable = true, withValidation = false)
    abstract void poke();

    @Server(reliable = true)
    @WireName("shout")
    abstract void say(@MaxLength(8) String text);

    @Server(reliable = true, withValidation = false)
    abstract CompletableFuture<Item> trade(
        @WireDefault("1.5, -2") Point where, Mood mood, Item item);

    @Server(reliable = false, withValidation = false)
    abstract void walk(
        @Quantized(min = -50, max = 50, precision = 0.1) Point to,
        @WireDefault("true") boolean runs);

    @Server(reliable = true, withValidation = false, maxPerSecond = 1)
    abstract void wave();

    @Server(reliable = true, withValidation = false)
    abstract void hoard(List<Item> items);

    @Server(reliable = true, withValidation = false, propagate = true)
    abstract void cheer(Mood mood);

    @Client(reliable = true, lane = 3)
    abstract CompletableFuture<Item> offer(Mood mood);

    @NetMulticast(reliable = true)
    abstract void show(List<Item> items, @Nullable Actor about);

    int askAge_Implementation() {
      return 30;
    }

    void blink_Implementation() {
      heard.add("blink");
    }

    void poke_Implementation() {
      heard.add("poke");
    }

    boolean say_Validate(String text) {
      return !text.equals("cheat");
    }

    void say_Implementation(String text) {
      heard.add(text);
    }

    Item trade_Implementation(Point where, Mood mood, Item item) {
      heard.addAll(List.of(where, mood, item));
      return Item.of("change", 999);
    }

    void walk_Implementation(Point to, boolean runs) {
      heard.addAll(List.of(to, runs));
    }

    void wave_Implementation(RpcContext context) {
      heard.add(world().serverTime() - context.serverTime());
    }

    void hoard_Implementation(List<Item> items) {
      heard.add(items.size());
    }

    boolean cheer_Implementation(Mood mood) {
      return heard.add(mood);
    }

    Item offer_Implementation(Mood mood) {
      return Item.of(mood.name(), 2);
    }

    void show_Implementation(List<Item> items, @Nullable Actor about) {
      heard.add(items);
      heard.add(about);
    }
  }

  @NetClass
  abstract static class Aura extends ActorComponent {
    @Replicated int glow;

    @NetMulticast(reliable = true)
    abstract void flare();

    void flare_Implementation() {}
  }

  @NetClass
  abstract static class Dragon extends Actor {
    @Client(reliable = true)
    abstract void roar();

    void roar_Implementation() {}
  }
}
