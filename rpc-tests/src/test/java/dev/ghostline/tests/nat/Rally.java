package dev.ghostline.tests.nat;

import dev.ghostline.Actor;
import dev.ghostline.NetServer;
import dev.ghostline.Schema;
import dev.ghostline.annotation.Client;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Server;

/** A game in which each player serves numbers and the server returns them, once and in order. */
@NetClass
public abstract class Rally extends Actor {
  public static final Schema SCHEMA = Schema.of(Rally.class);

  @Replicated public int received;
  public int served;
  public int returned;

  public static void hostOn(NetServer server) {
    server.onJoin(player -> server.world().spawn(Rally.class, player));
  }

  public void serve() {
    serverBall(++served);
  }

  /** Whether all that was served has come back, as calls and as state. */
  public boolean isSettled() {
    return returned == served && received == served;
  }

  @Server(reliable = true)
  abstract void serverBall(int number);

  @Client(reliable = true)
  abstract void clientBall(int number);

  boolean serverBall_Validate(int number) {
    return number == received + 1;
  }

  void serverBall_Implementation(int number) {
    received = number;
    clientBall(number);
  }

  void clientBall_Implementation(int number) {
    if (number != ++returned) {
      throw new AssertionError("Ball " + number + " came back in place of " + returned);
    }
  }
}
