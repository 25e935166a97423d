package dev.ghostline.steam;

import dev.ghostline.Actor;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;

/** The game that {@link SteamCheck} plays: large calls go up, and their count comes down. */
@NetClass
abstract class Echo extends Actor {
  @Replicated int calls;

  @Server(reliable = true)
  abstract void serverTake(int number, byte[] ballast);

  boolean serverTake_Validate(int number, byte[] ballast) {
    return number == calls;
  }

  void serverTake_Implementation(int number, byte[] ballast) {
    calls++;
  }
}
