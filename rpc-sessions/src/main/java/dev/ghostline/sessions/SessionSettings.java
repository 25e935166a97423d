package dev.ghostline.sessions;

import java.util.Map;

/**
 * What a host chooses of its session. All text is one printable line. Immutable; any thread.
 *
 * @param matchType such as "deathmatch"; 1 to 64 bytes
 * @param slots how many may play, the host's own player included; 1 to 65,535
 * @param attributes such as a name, map or region, to show and to search by; up to 16, of 768 bytes
 *     together
 * @param joinInProgress whether players may still join after the start
 */
public record SessionSettings(
    String matchType, int slots, Map<String, String> attributes, boolean joinInProgress) {
  static final int MOST_SLOTS = 0xFFFF;

  /** Throws {@link IllegalArgumentException} for a value that is out of its bounds. */
  public SessionSettings {
    Texts.name("A match type", matchType);
    if (slots < 1 || slots > MOST_SLOTS) {
      throw new IllegalArgumentException(
          "A session has 1 to " + MOST_SLOTS + " slots, not " + slots);
    }
    attributes = Texts.attributes(attributes);
  }

  /** Settings without attributes, which let players join after the start. */
  public static SessionSettings of(String matchType, int slots) {
    return new SessionSettings(matchType, slots, Map.of(), true);
  }

  /** These settings with one attribute added or replaced. */
  public SessionSettings withAttribute(String name, String value) {
    return new SessionSettings(
        matchType, slots, Texts.with(attributes, name, value), joinInProgress);
  }

  /** These settings, open or closed after the start. */
  public SessionSettings withJoinInProgress(boolean allowed) {
    return new SessionSettings(matchType, slots, attributes, allowed);
  }
}
