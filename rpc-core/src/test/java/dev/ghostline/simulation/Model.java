package dev.ghostline.simulation;

import dev.ghostline.Actor;
import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.internal.world.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The design's rules for ownership and relevancy, in the plainest form, with a record of all that
 * happened.
 */
final class Model {
  /** A thing's owner as one player must see it. */
  record Standing(long ownerId, boolean owned) {}

  /** A reliable call that one client must get, and what must be true there when it does. */
  record Expected(
      int call, Item target, int revision, boolean seesArgument, Map<Item, Standing> relevant) {}

  /** A player or a thing. */
  abstract static class Owner {
    Owner owner;

    abstract Actor actor();

    long id() {
      return Part.of(actor()).id();
    }

    Person person() {
      return this instanceof Person person ? person : owner == null ? null : owner.person();
    }

    boolean isUnder(Owner other) {
      return this == other || (owner != null && owner.isUnder(other));
    }
  }

  static final class Person extends Owner {
    final Cast.Pilot pilot;
    final Set<Integer> groups = new HashSet<>();
    final Set<Long> allowedSecrets = new HashSet<>();
    final Map<Item, List<Standing>> standings = new HashMap<>();
    Witness witness;
    Item pawn;
    int site = -1;
    int nextSite;

    Person(Cast.Pilot pilot) {
      this.pilot = pilot;
    }

    @Override
    Actor actor() {
      return pilot;
    }

    boolean isPresent() {
      return pilot.isConnected();
    }
  }

  static final class Item extends Owner {
    final Cast.Thing thing;
    final List<Cast.Face> faces = new ArrayList<>();
    Relevancy mode = Relevancy.BY_DISTANCE;
    Integer group;
    Person banned;
    int site = -1;
    boolean survives;
    boolean everSurvived;
    boolean gone;

    Item(Cast.Thing thing) {
      this.thing = thing;
    }

    @Override
    Actor actor() {
      return thing;
    }
  }

  final List<Person> people = new ArrayList<>();
  final List<Item> items = new ArrayList<>();
  final Map<Integer, Item> byNumber = new HashMap<>();

  Person personOf(PlayerController pilot) {
    return people.stream().filter(person -> person.pilot == pilot).findFirst().orElseThrow();
  }

  boolean isRelevant(Item item, Person person) {
    if (item.gone
        || !person.witness.build.has().test(item.thing)
        || !(person.pilot.hasLoadedLevel() || item.survives)) {
      return false;
    }
    if (item.person() == person) {
      return true;
    }
    if ((item.group != null && !person.groups.contains(item.group)) || item.banned == person) {
      return false;
    }
    boolean near = item.site >= 0 && item.site == person.site;
    return switch (item.mode) {
      case ALWAYS -> true;
      case OWNER_ONLY -> false;
      case AS_OWNER ->
          item.owner == null ? near : item.owner instanceof Item above && isRelevant(above, person);
      case BY_DISTANCE -> near || item.site < 0;
    };
  }

  static Standing standing(Item item, Person person) {
    return new Standing(item.owner == null ? 0 : item.owner.id(), item.person() == person);
  }

  Map<Item, Standing> relevantTo(Person person) {
    return items.stream()
        .filter(item -> isRelevant(item, person))
        .collect(Collectors.toMap(item -> item, item -> standing(item, person)));
  }

  void setOwner(Item item, Owner owner) {
    people.stream().filter(person -> person.pawn == item).forEach(person -> person.pawn = null);
    item.owner = owner;
    observe();
  }

  /**
   * What it owns is left without an owner, the newest first; the order does not show in any one
   * thing's history.
   */
  void remove(Item item) {
    items.stream().filter(other -> other.owner == item).forEach(other -> other.owner = null);
    people.stream().filter(person -> person.pawn == item).forEach(person -> person.pawn = null);
    item.gone = true;
    items.remove(item);
    observe();
  }

  /** Things end one by one, the newest first, and a player may see each step. */
  void travel() {
    for (int i = items.size() - 1; i >= 0; i--) {
      if (!items.get(i).survives) {
        remove(items.get(i));
      }
    }
  }

  /** Notes what each player may know as of this moment. */
  void observe() {
    for (Person person : people) {
      for (Item item : items) {
        List<Standing> history =
            person.standings.computeIfAbsent(item, unused -> new ArrayList<>());
        Standing now = standing(item, person);
        if (history.isEmpty() || !history.get(history.size() - 1).equals(now)) {
          history.add(now);
        }
        if (isRelevant(item, person)) {
          allow(person, item.thing.sightSecret, true);
          allow(person, item.thing.modSecret(), person.witness.build.hasMod());
          allow(person, item.thing.ownerSecret, now.owned());
          allow(person, item.thing.teamSecret, person.pilot.team == item.thing.team);
        }
      }
    }
  }

  private static void allow(Person person, byte[] secret, boolean allowed) {
    if (allowed && secret != null) {
      person.allowedSecrets.add(Secrets.markOf(secret));
    }
  }
}
