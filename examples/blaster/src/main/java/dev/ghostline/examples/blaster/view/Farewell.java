package dev.ghostline.examples.blaster.view;

import dev.ghostline.net.DisconnectReason;
import java.util.Locale;

/** Why a player is back in the menu, in a player's words. */
final class Farewell {
  private Farewell() {}

  static String of(DisconnectReason reason, boolean wasConnected) {
    String why =
        switch (reason.kind()) {
          case TIMEOUT -> "the server does not answer";
          case SERVER_SHUTDOWN -> "the host has ended the game";
          case VERSION_MISMATCH, SCHEMA_MISMATCH -> "the server runs another version of Blaster";
          default ->
              reason.message().isBlank()
                  ? reason.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                  : reason.message();
        };
    // The message may be the server's own text, and the menu has one line for it.
    return (wasConnected ? "Disconnected: " : "Could not join: ") + why.replaceAll("\\s+", " ");
  }
}
