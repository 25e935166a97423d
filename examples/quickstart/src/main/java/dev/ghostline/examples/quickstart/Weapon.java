package dev.ghostline.examples.quickstart;

import dev.ghostline.Actor;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.NetMulticast;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;

/** One call of each kind, and one property. Every hook says where it runs. */
@NetClass
public abstract class Weapon extends Actor {
  @Replicated(onRep = "onRep_ammo")
  int ammo = 2;

  /** What a client does once its own weapon is empty. */
  Runnable whenEmpty = () -> {};

  /** Asks the server for a shot. */
  @Server(reliable = true)
  public abstract void serverFire(float pitch);

  @Client(reliable = true)
  abstract void clientOutOfAmmo();

  @NetMulticast(reliable = false)
  abstract void multicastFireEffects();

  boolean serverFire_Validate(float pitch) {
    return Math.abs(pitch) <= 90;
  }

  void serverFire_Implementation(float pitch) {
    say("serverFire(" + pitch + ")");
    if (ammo == 0) {
      clientOutOfAmmo();
      return;
    }
    ammo--;
    multicastFireEffects();
  }

  void clientOutOfAmmo_Implementation() {
    say("clientOutOfAmmo()");
    whenEmpty.run();
  }

  void multicastFireEffects_Implementation() {
    say("multicastFireEffects()");
  }

  void onRep_ammo(int previous) {
    say("ammo " + previous + " -> " + ammo);
  }

  private void say(String what) {
    world().service(Narrator.class).say(this + (isLocallyOwned() ? " (mine) " : " ") + what);
  }
}
