package dev.ghostline.archive.replay;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ghostline.PlayerController;
import dev.ghostline.Relevancy;
import dev.ghostline.archive.replay.Cast.Gadget;
import dev.ghostline.archive.replay.Cast.Hero;
import dev.ghostline.internal.io.BitReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Makes words that can be recognized at any bit of a value, and notes who may know each by a plain
 * model of relevancy. A player is their controller, and null is the public.
 */
final class Secrets {
  /** It has a letter, since "#1232#" would read as "#3#" four bits further on. */
  private static final Pattern WORD = Pattern.compile("#w[0-9]+#");

  /** How the test has set a hero up. */
  static final class Settings {
    Relevancy mode = Relevancy.BY_DISTANCE;
    String group;
    PlayerController banned;
    boolean hasRule;
  }

  /** Who may know a word: in a plain clip, in one with conditions, and on their own client. */
  static final class Knowers {
    final Set<PlayerController> plain = new HashSet<>();
    final Set<PlayerController> conditional = new HashSet<>();
    final Set<PlayerController> sent = new HashSet<>();

    /** The place among everyone of the first player who joined after it was made. */
    int firstAbsentee;
  }

  final Map<Hero, Settings> settings = new HashMap<>();
  final List<PlayerController> everyone = new ArrayList<>(Collections.singleton(null));
  private final Map<String, Knowers> words = new HashMap<>();

  String make() {
    String word = "#w" + words.size() + "#";
    words.put(word, new Knowers());
    knowersOf(word).firstAbsentee = everyone.size();
    return word;
  }

  Knowers knowersOf(String word) {
    return words.getOrDefault(word, new Knowers());
  }

  /** Whether no group, rule or mode hides it. Distance keeps no secret. */
  boolean admits(Hero hero, PlayerController player) {
    Settings set = settings.get(hero);
    if (player != null && hero.owningPlayer() == player) {
      return true;
    }
    if ((set.group != null && (player == null || !player.isInGroup(set.group)))
        || (set.hasRule && (player == null || set.banned == player))) {
      return false;
    }
    return switch (set.mode) {
      case OWNER_ONLY -> false;
      case AS_OWNER ->
          hero.owner() instanceof Hero owner ? admits(owner, player) : hero.owner() == null;
      default -> true;
    };
  }

  /** Notes what each player may know of a hero as of this moment. */
  void observe(Hero hero) {
    for (PlayerController player : everyone) {
      if (admits(hero, player)) {
        boolean owns = player != null && hero.owningPlayer() == player;
        allow(hero.name, player, true);
        hero.items.forEach(item -> allow(item, player, true));
        allow(owns ? hero.ownSecret : hero.forOthers, player, false);
        if (player != null && hero.isTeammate(player)) {
          allow(hero.teamSecret, player, false);
          hero.components(Gadget.class).forEach(gadget -> allow(gadget.label, player, false));
        }
      }
    }
  }

  void allow(String word, PlayerController player, boolean isPlain) {
    Knowers knowers = knowersOf(word);
    knowers.sent.add(player);
    knowers.conditional.add(player);
    if (isPlain) {
      knowers.plain.add(player);
    }
  }

  /** The words in some bytes, at whichever bit they start. */
  static List<String> in(byte[] bytes) {
    List<String> found = new ArrayList<>();
    for (int shift = 0; shift < Byte.SIZE && bytes.length > 1; shift++) {
      BitReader bits =
          new BitReader()
              .wrapBits(Arrays.copyOf(bytes, bytes.length + 1), shift, bytes.length * Byte.SIZE);
      WORD.matcher(new String(bits.readBytes(bytes.length), US_ASCII))
          .results()
          .forEach(word -> found.add(word.group()));
    }
    return found;
  }
}
