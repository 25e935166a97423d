package dev.ghostline.inspector;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Traffic by name. The maps are sorted, and lack what has had no traffic. Immutable.
 *
 * @param methods by the declaring class and the method, as in {@code Weapon.serverFire}; "?" has
 *     the calls dropped on actors that this side had forgotten
 * @param properties by the declaring class and the property, as in {@code Weapon.ammo}; {@code
 *     Weapon (framing)} has the headers, ids and marks around that class's values
 * @param classes both of these, by the simple name of the actor's or component's own class
 */
public record Breakdown(
    Map<String, Traffic> methods, Map<String, Traffic> properties, Map<String, Traffic> classes) {
  /** Copies the maps. */
  public Breakdown {
    methods = sorted(methods);
    properties = sorted(properties);
    classes = sorted(classes);
  }

  private static Map<String, Traffic> sorted(Map<String, Traffic> byName) {
    return Collections.unmodifiableMap(new TreeMap<>(byName));
  }
}
