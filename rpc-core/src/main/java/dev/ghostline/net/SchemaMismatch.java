package dev.ghostline.net;

import java.util.List;

/**
 * Why a server turned a client's build away. The text is the server's, so show it as text.
 *
 * @param message the game's own words; empty if it gave none
 * @param outdated who must update
 * @param serverVersion empty if the server's schema has none
 * @param differences a sentence for each class that differs and each required mod that is lacking
 */
public record SchemaMismatch(
    String message, Outdated outdated, String serverVersion, List<String> differences) {
  /** Which end has the lower version. */
  public enum Outdated {
    /** This client. */
    CLIENT,
    /** The server. */
    SERVER,
    /** Either has no version, both have the same, or only a mod is lacking. */
    UNKNOWN
  }

  /** Copies the list. */
  public SchemaMismatch {
    differences = List.copyOf(differences);
  }
}
