package dev.ghostline.archive.replay;

import dev.ghostline.Actor;
import dev.ghostline.Audience;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.World;
import dev.ghostline.archive.replay.Cast.Door;
import dev.ghostline.archive.replay.Cast.Gadget;
import dev.ghostline.archive.replay.Cast.Hero;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/** Does random things to a server's world, and tells the {@link Secrets} who may know of them. */
final class RandomPlay {
  private static final int MOST_HEROES = 14;
  private static final List<String> GROUPS = List.of("red", "blue");

  private final Random random;
  private final NetServer server;
  private final World world;
  private final Secrets secrets;

  /** Each seed favours other actions. */
  private final List<Consumer<Hero>> actions = new ArrayList<>();

  RandomPlay(Random random, NetServer server, Secrets secrets) {
    this.random = random;
    this.server = server;
    this.secrets = secrets;
    world = server.world();
    List<Consumer<Hero>> kinds =
        List.of(
            this::change,
            this::renewSecrets,
            this::call,
            this::transfer,
            this::hide,
            this::regroup,
            this::changeGadgets,
            this::move,
            this::remove,
            this::shutOut);
    kinds.forEach(kind -> actions.addAll(Collections.nCopies(1 + random.nextInt(3), kind)));
  }

  void playTick() {
    if (random.nextInt(80) == 0) {
      world.travel("level " + random.nextInt(3));
      Door.place(world, "gate");
      // A survivor may have lost its owner, who is then one of the others.
      observe();
    }
    for (int left = random.nextInt(6); left > 0; left--) {
      List<Hero> heroes = world.actors(Hero.class);
      if (heroes.size() < MOST_HEROES && random.nextInt(2 + heroes.size()) < 2) {
        spawn();
      } else {
        pick(actions).accept(pick(heroes));
      }
      observe();
    }
  }

  /** A secret that was only there in the middle of an action is known to nobody. */
  void observe() {
    world.actors(Hero.class).forEach(secrets::observe);
  }

  private void spawn() {
    Hero hero = world.spawn(Hero.class, pickOwner(null));
    secrets.settings.put(hero, new Secrets.Settings());
    hero.team = pick(GROUPS);
    hero.setSurvivesTravel(random.nextBoolean());
    hero.setNetPosition(1000 * random.nextInt(2), 0, 0);
    hide(hero);
    renewSecrets(hero);
  }

  private void change(Hero hero) {
    switch (random.nextInt(7)) {
      case 0 -> hero.items.add(random.nextInt(hero.items.size() + 1), secrets.make());
      case 1 -> hero.items.removeIf(item -> random.nextInt(3) == 0);
      case 2 ->
          hero.tags.compute(
              random.nextInt(5),
              (key, value) -> random.nextInt(3) == 0 ? null : "tag " + random.nextInt(9));
      case 3 -> hero.map.set(random.nextInt(hero.map.length()), (byte) random.nextInt());
      case 4 -> hero.friend = pick(world.actors(Hero.class));
      case 5 ->
          hero.components(Gadget.class)
              .forEach(gadget -> gadget.setCharge(random.nextLong() >> random.nextInt(64)));
      default -> hero.health += random.nextInt(3) - 1;
    }
  }

  private void renewSecrets(Hero hero) {
    hero.name = secrets.make();
    hero.ownSecret = secrets.make();
    hero.teamSecret = secrets.make();
    hero.forOthers = secrets.make();
    hero.components(Gadget.class).forEach(gadget -> gadget.label = secrets.make());
    if (hero.owningPlayer() instanceof Cast.Pilot pilot) {
      pilot.password = secrets.make();
      secrets.allow(pilot.password, pilot, true);
    }
  }

  private void call(Hero hero) {
    String words = secrets.make();
    PlayerController owner = hero.owningPlayer();
    String group = pick(GROUPS);
    int kind = random.nextInt(4);
    switch (kind) {
      case 0 -> hero.whisper(words);
      case 1 -> hero.shout(words);
      case 2 -> hero.shout(Audience.group(group), words);
      default -> hero.flash(words);
    }
    if (kind == 0 && owner != null) {
      secrets.knowersOf(words).sent.add(owner);
    }
    for (PlayerController player : secrets.everyone) {
      boolean isMeant =
          kind == 1
              || (kind == 2 && player != null && player.isInGroup(group))
              || (kind == 3 && (player == null || player != owner));
      if (isMeant && secrets.admits(hero, player)) {
        secrets.allow(words, player, true);
      }
    }
  }

  private void transfer(Hero hero) {
    hero.setOwner(pickOwner(hero));
  }

  private void hide(Hero hero) {
    Secrets.Settings set = secrets.settings.get(hero);
    switch (random.nextInt(4)) {
      case 0 -> {
        set.mode = pick(List.of(Relevancy.values()));
        hero.setRelevancy(set.mode);
      }
      case 1 -> {
        set.group = random.nextBoolean() ? null : pick(GROUPS);
        hero.setGroup(set.group);
      }
      case 2 -> {
        set.hasRule = random.nextBoolean();
        hero.setRelevancyRule(set.hasRule ? player -> player != set.banned : null);
      }
      // The rule turns, and nothing tells the server.
      default -> set.banned = pickPlayer();
    }
  }

  private void regroup(Hero unused) {
    PlayerController player = pickPlayer();
    String group = pick(GROUPS);
    if (player != null && player.isInGroup(group)) {
      player.leaveGroup(group);
    } else if (player != null) {
      player.joinGroup(group);
    }
  }

  private void changeGadgets(Hero hero) {
    List<Gadget> gadgets = hero.components(Gadget.class);
    if (gadgets.size() < 3 && (gadgets.isEmpty() || random.nextBoolean())) {
      hero.addComponent(Gadget.class).label = secrets.make();
    } else {
      pick(gadgets).destroy();
    }
  }

  private void move(Hero hero) {
    PlayerController player = pickPlayer();
    if (player == null || random.nextBoolean()) {
      hero.setNetPosition(1000 * random.nextInt(2), 0, 0);
    } else {
      player.setViewPoint(1000 * random.nextInt(2), 0, 0);
    }
  }

  private void remove(Hero hero) {
    if (random.nextInt(4) == 0) {
      hero.tearOff();
    }
    hero.destroy();
  }

  /** The hardest case: a call waits for its state, sight is lost, and the hero gets new secrets. */
  private void shutOut(Hero hero) {
    call(hero);
    switch (random.nextInt(4)) {
      case 0 -> hero.team = pick(GROUPS);
      case 1 -> transfer(hero);
      case 2 -> regroup(hero);
      default -> hide(hero);
    }
    observe();
    renewSecrets(hero);
    if (random.nextInt(4) == 0) {
      observe();
      hero.destroy();
    }
  }

  private PlayerController pickPlayer() {
    return server.players().isEmpty() ? null : pick(server.players());
  }

  /** Only an older hero, so that owners form no circle. */
  private Actor pickOwner(Hero of) {
    List<Hero> older =
        world.actors(Hero.class).stream()
            .filter(hero -> of == null || hero.netId() < of.netId())
            .toList();
    return switch (random.nextInt(3)) {
      case 0 -> pickPlayer();
      case 1 -> older.isEmpty() ? null : pick(older);
      default -> null;
    };
  }

  private <E> E pick(List<E> from) {
    return from.get(random.nextInt(from.size()));
  }
}
