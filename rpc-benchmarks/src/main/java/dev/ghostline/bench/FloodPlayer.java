package dev.ghostline.bench;

import dev.ghostline.PlayerController;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;

/** A player who makes one reliable call a tick, and counts the echoes that come back in order. */
@NetClass
abstract class FloodPlayer extends PlayerController {
  @Replicated int latest;
  int sent;
  int echoed;

  @Server(reliable = true, withValidation = false)
  abstract void serverInput(int number);

  @Client(reliable = true)
  abstract void clientEcho(int number);

  void serverInput_Implementation(int number) {
    latest = number;
    clientEcho(number);
  }

  void clientEcho_Implementation(int number) {
    if (number == echoed) {
      echoed++;
    }
  }
}
