package dev.ghostline.simulation;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ghostline.Relevancy;
import dev.ghostline.World;
import dev.ghostline.simulation.Cast.Gadget;
import dev.ghostline.simulation.Cast.Thing;
import dev.ghostline.simulation.Model.Item;
import dev.ghostline.simulation.Model.Owner;
import dev.ghostline.simulation.Model.Person;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Does random things to the server's world, and the same to the model. */
final class ServerPlay {
  private static final int PLACED = 2;
  private static final int SITES = 3;
  private static final int MOST_THINGS = 24;

  private final Random random;
  private final Model model;
  private final World world;
  private final Secrets secrets;
  private final Build build;
  private final boolean travels;
  private int calls;

  /** Each seed favours other actions, so that some runs are all transfers and others all state. */
  private final List<Consumer<Item>> actions = new ArrayList<>();

  ServerPlay(Random random, Model model, World world, Secrets secrets, Build build) {
    this.build = build;
    this.random = random;
    this.model = model;
    this.world = world;
    this.secrets = secrets;
    List<Consumer<Item>> kinds =
        List.of(
            this::changeFace,
            this::changeFace,
            this::changeRest,
            this::changeSecrets,
            this::call,
            this::call,
            this::sparkle,
            this::transfer,
            this::possess,
            this::changeRelevancy,
            this::changeMembership,
            this::changeSchedule,
            this::changeGadgets,
            this::changeSurvival,
            this::remove,
            this::shutOut);
    for (Consumer<Item> kind : kinds) {
      actions.addAll(Collections.nCopies(random.nextInt(4), kind));
    }
    actions.add(this::changeFace);
    travels = random.nextBoolean();
    place(world, build).forEach(this::add);
  }

  /** Places the doors of a level, whose name is the number of the things that came before. */
  static List<Thing> place(World world, Build build) {
    int before = world.level().isEmpty() ? 0 : Integer.parseInt(world.level());
    return IntStream.rangeClosed(1, PLACED)
        .mapToObj(
            door ->
                (Thing)
                    world.place(
                        "door " + door,
                        build.things().get(0),
                        thing -> {
                          thing.number = before + door;
                          thing.placed = true;
                        }))
        .toList();
  }

  private void travel() {
    model.travel();
    world.travel(Integer.toString(model.byNumber.size()));
    place(world, build).forEach(this::add);
    model.people.forEach(this::setSite);
  }

  private void changeSurvival(Item item) {
    item.survives = !item.survives && !item.thing.placed;
    item.everSurvived |= item.survives;
    item.thing.setSurvivesTravel(item.survives || item.thing.placed);
  }

  void playTick() {
    model.observe();
    if (travels && random.nextInt(50) == 0) {
      travel();
    } else if (random.nextInt(20) == 0 && !model.items.isEmpty()) {
      // A rule is asked at the end of the tick, so the model is exact only if nothing else happens
      // in it.
      Item item = pick(model.items);
      item.banned = model.people.isEmpty() || random.nextBoolean() ? null : pick(model.people);
      item.thing.setUpdateFrequency(Double.POSITIVE_INFINITY);
      item.thing.setRelevancyRule(player -> item.banned == null || item.banned.pilot != player);
    } else {
      for (int left = random.nextInt(7); left > 0; left--) {
        if (model.items.size() < MOST_THINGS && random.nextInt(2 + model.items.size()) < 2) {
          spawn();
        } else {
          pick(actions).accept(pick(model.items));
        }
        model.observe();
      }
      move();
    }
    endTick();
  }

  /** View points take effect as the tick ends. */
  void endTick() {
    model.people.forEach(person -> person.site = person.nextSite);
    model.observe();
  }

  private Item add(Thing thing) {
    Item item = new Item(thing);
    item.faces.add(thing.face());
    model.items.add(item);
    model.byNumber.put(thing.number, item);
    return item;
  }

  private void spawn() {
    Owner owner = pickOwner();
    Item item =
        add(
            world.spawn(
                pickClass(),
                owner == null ? null : owner.actor(),
                thing -> {
                  thing.number = model.byNumber.size() + 1;
                  thing.team = random.nextInt(2);
                  thing.ownerSecret = secrets.make(random);
                  thing.teamSecret = secrets.make(random);
                  thing.sightSecret = secrets.make(random);
                  thing.onNewSecrets(() -> secrets.make(random));
                }));
    item.owner = owner;
    if (random.nextBoolean()) {
      setSite(item);
    }
    changeRelevancy(item);
  }

  private void changeFace(Item item) {
    Thing thing = item.thing;
    switch (random.nextInt(8)) {
      case 0 -> thing.label = "label " + random.nextInt(1000);
      case 1 -> thing.bulk = Cast.loadOf(random.nextInt());
      case 2 -> thing.items.add(random.nextInt(thing.items.size() + 1), random.nextInt(100));
      case 3 -> thing.items.removeIf(value -> random.nextInt(3) == 0);
      case 4 ->
          thing.tags.compute(
              random.nextInt(5),
              (key, value) -> random.nextInt(3) == 0 ? null : "tag " + random.nextInt(9));
      case 5 ->
          thing.components(Gadget.class).forEach(gadget -> gadget.setCharge(random.nextInt()));
      default -> thing.point = new Cast.Point((thing.point.x() + 3) % 900, random.nextInt(40));
    }
    revise(item);
  }

  private static void revise(Item item) {
    item.thing.revision++;
    item.thing.onRevised();
    item.faces.add(item.thing.face());
    flushIfDormant(item);
  }

  private static void flushIfDormant(Item item) {
    if (item.thing.isDormant()) {
      item.thing.flushDormancy();
    }
  }

  private void changeGadgets(Item item) {
    item.thing.changeOtherComponents(random);
    List<Gadget> gadgets = item.thing.components(Gadget.class);
    if (gadgets.size() < 3 && (gadgets.isEmpty() || random.nextBoolean())) {
      item.thing.addComponent(Gadget.class);
    } else {
      pick(gadgets).destroy();
    }
    revise(item);
  }

  private void changeRest(Item item) {
    Thing thing = item.thing;
    Thing other = pick(model.items).thing;
    switch (random.nextInt(6)) {
      case 0 -> thing.friend = random.nextInt(4) == 0 ? null : other;
      case 1 -> {
        if (!thing.circle.remove(other)) {
          thing.circle.add(other);
        }
      }
      case 2 -> thing.forOthers = random.nextInt(5);
      case 3 -> thing.forDriver = random.nextInt(5);
      default -> thing.flicker = random.nextInt(2);
    }
    flushIfDormant(item);
  }

  private void changeSecrets(Item item) {
    item.thing.ownerSecret = secrets.make(random);
    item.thing.teamSecret = secrets.make(random);
    item.thing.sightSecret = secrets.make(random);
    item.thing.onNewSecrets(() -> secrets.make(random));
    flushIfDormant(item);
  }

  private void call(Item item) {
    int call = ++calls;
    Item about = pick(model.items);
    boolean toOwner = random.nextBoolean();
    for (Person person : model.people) {
      if (person.isPresent()
          && model.isRelevant(item, person)
          && (!toOwner || item.person() == person)) {
        person.witness.expectedCalls.add(
            new Model.Expected(
                call,
                item,
                item.thing.revision,
                !about.thing.placed && model.isRelevant(about, person),
                model.relevantTo(person)));
      }
    }
    if (toOwner) {
      item.thing.whisper(call, about.thing);
    } else if (random.nextBoolean() && item.thing.component(Gadget.class) != null) {
      pick(item.thing.components(Gadget.class)).announce(call, about.thing);
    } else {
      item.thing.tell(call, about.thing);
    }
    Person person = item.person();
    if (person != null && person.isPresent() && random.nextBoolean()) {
      person.witness.expectedDownloads.add(call);
      person.pilot.download(call, Cast.loadOf(call));
    }
  }

  /**
   * The hardest case for secrets: a call is waiting for its state when someone loses sight of it.
   */
  private void shutOut(Item item) {
    call(item);
    switch (random.nextInt(4)) {
      case 0 -> item.thing.team ^= 1;
      case 1 -> transfer(item);
      case 2 -> changeMembership(item);
      default -> changeRelevancy(item);
    }
    model.observe();
    changeSecrets(item);
  }

  private void sparkle(Item item) {
    item.thing.flash(++calls);
  }

  private void transfer(Item item) {
    Owner owner = pickOwner();
    if (owner != null && owner.isUnder(item)) {
      assertThatThrownBy(() -> item.thing.setOwner(owner.actor())).hasMessageContaining("cycle");
    } else if (owner != item.owner) {
      model.setOwner(item, owner);
      item.thing.setOwner(owner == null ? null : owner.actor());
    }
  }

  private void possess(Item item) {
    Person person = model.people.isEmpty() ? null : pick(model.people);
    if (person != null && person.pawn != item) {
      if (person.pawn != null) {
        model.setOwner(person.pawn, null);
      }
      model.setOwner(item, person);
      person.pawn = item;
      person.pilot.possess(item.thing);
    }
  }

  private void changeRelevancy(Item item) {
    if (random.nextBoolean()) {
      item.mode = pick(List.of(Relevancy.values()));
      item.thing.setRelevancy(item.mode);
    } else {
      item.group = random.nextBoolean() ? null : random.nextInt(2);
      item.thing.setGroup(item.group);
    }
  }

  private void changeMembership(Item unused) {
    Person person = model.people.isEmpty() ? null : pick(model.people);
    int group = random.nextInt(3);
    if (person == null) {
      return;
    }
    if (group == 2) {
      person.pilot.team ^= 1;
    } else if (person.groups.add(group)) {
      person.pilot.joinGroup(group);
    } else {
      person.groups.remove(group);
      person.pilot.leaveGroup(group);
    }
  }

  private void changeSchedule(Item item) {
    if (random.nextBoolean()) {
      item.thing.setDormant(!item.thing.isDormant());
    } else {
      item.thing.setUpdateFrequency(random.nextBoolean() ? 5 : Double.POSITIVE_INFINITY);
    }
  }

  private void remove(Item item) {
    if (random.nextInt(3) > 0) {
      return;
    }
    if (random.nextInt(4) == 0) {
      item.thing.tearOff();
    }
    item.thing.destroy();
    model.remove(item);
  }

  /** Sites are far apart, so that there is no doubt about what is near. */
  private void move() {
    if (random.nextInt(4) == 0 && !model.items.isEmpty()) {
      Item item = pick(model.items);
      if (item.site >= 0) {
        setSite(item);
      }
    }
    if (random.nextInt(8) == 0 && !model.people.isEmpty()) {
      setSite(pick(model.people));
    }
  }

  private void setSite(Item item) {
    item.site = random.nextInt(SITES);
    item.thing.setNetPosition(item.site * 1000, random.nextInt(20), 0);
  }

  void setSite(Person person) {
    person.nextSite = random.nextInt(SITES);
    person.pilot.setViewPoint(person.nextSite * 1000, 0, random.nextInt(20));
  }

  void onLeave(Person person) {
    List<Item> direct = model.items.stream().filter(item -> item.owner == person).toList();
    if (!direct.isEmpty() && random.nextBoolean()) {
      Item handedOn = pick(direct);
      model.setOwner(handedOn, null);
      handedOn.thing.setOwner(null);
    }
    model.people.remove(person);
    model.items.stream().filter(item -> item.person() == person).forEach(item -> item.gone = true);
    model.items.removeIf(item -> item.gone);
  }

  /** A dormant actor's conditions are asked only when it is flushed. */
  void settle() {
    model.items.forEach(ServerPlay::flushIfDormant);
  }

  private Class<? extends Thing> pickClass() {
    return build.things().size() > 1 ? pick(build.things()) : build.things().get(0);
  }

  private Owner pickOwner() {
    return switch (random.nextInt(3)) {
      case 0 -> model.people.isEmpty() ? null : pick(model.people);
      case 1 -> model.items.isEmpty() ? null : pick(model.items);
      default -> null;
    };
  }

  private <T> T pick(List<T> from) {
    return from.get(random.nextInt(from.size()));
  }
}
