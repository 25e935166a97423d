package dev.ghostline.examples.blaster.hosting;

import dev.ghostline.World;
import dev.ghostline.examples.blaster.rules.BlasterGame;
import dev.ghostline.examples.blaster.rules.BlasterPlayer;
import dev.ghostline.examples.blaster.rules.Fighter;
import dev.ghostline.examples.blaster.rules.Weapon;
import dev.ghostline.examples.blaster.rules.WeaponKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares what a client shows with what the server has. */
public final class Audit {
  private Audit() {}

  /**
   * Everyone's scores, health and weapons, and the client's own ammo: a line for each that differs.
   */
  public static List<String> differences(World server, World client) {
    BlasterGame game = BlasterGame.of(client);
    BlasterPlayer me = game == null ? null : game.me();
    if (me == null) {
      return List.of("A client lacks its own player");
    }
    Map<String, Object> truth = facts(server, me.number());
    Map<String, Object> shown = facts(client, me.number());
    Set<String> keys = new HashSet<>(truth.keySet());
    keys.addAll(shown.keySet());
    return keys.stream()
        .filter(key -> !Objects.equals(truth.get(key), shown.get(key)))
        .map(
            key ->
                me.name() + " sees " + shown.get(key) + " for " + key + ", not " + truth.get(key))
        .sorted()
        .toList();
  }

  private static Map<String, Object> facts(World world, int viewer) {
    Map<String, Object> facts = new HashMap<>();
    for (BlasterPlayer player : world.actors(BlasterPlayer.class)) {
      String whose = "player " + player.number() + "'s ";
      facts.put(whose + "score", player.score());
      facts.put(whose + "defeats", player.defeats());
      Fighter fighter = player.fighter();
      if (fighter == null) {
        continue;
      }
      boolean own = player.number() == viewer;
      facts.put(whose + "health", fighter.vitals.health());
      facts.put(whose + "shield", fighter.vitals.shield());
      facts.put(whose + "weapon", describe(fighter.inventory.held(), own));
      facts.put(whose + "secondary", describe(fighter.inventory.secondary(), own));
      if (own) {
        for (WeaponKind kind : WeaponKind.values()) {
          facts.put(whose + "carried " + kind, fighter.carried(kind).get());
        }
      }
    }
    return facts;
  }

  private static String describe(@Nullable Weapon weapon, boolean own) {
    return weapon == null ? "none" : weapon.kind() + (own ? " with " + weapon.magazine.get() : "");
  }
}
