package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;

import org.junit.jupiter.api.Test;

/** Mistakes in {@code @NetClass} itself. */
class ClassMisuseTest {
  @Test
  void missing() {
    rejects(
        "Gun has calls or properties: annotate it with @NetClass",
        """
        abstract class Gun extends Actor { // here
          @Replicated int ammo;
          @Client(reliable = true) abstract void fire();
        }
        """);
  }

  @Test
  void callInAnInterface() {
    rejects(
        "move them to a @NetClass",
        """
        interface Gun { // here
          @Client(reliable = true) void fire();
        }
        """);
  }

  @Test
  void notAnActor() {
    rejects(
        "must extend Actor or ActorComponent",
        """
        @NetClass class Gun {} // here
        """);
  }

  @Test
  void inner() {
    rejects(
        "Barrel is an inner class: make it static",
        """
        class Gun {
          @NetClass class Barrel extends Actor {} // here
        }
        """);
  }

  @Test
  void isPrivate() {
    rejects(
        "Barrel is not accessible",
        """
        class Gun {
          @NetClass private static class Barrel extends Actor {} // here
        }
        """);
  }

  @Test
  void finalWithStubs() {
    rejects(
        "Gun must be abstract and not final, because a generated subclass implements Gun.fire",
        """
        @NetClass final class Gun extends Actor { // here
          @Client(reliable = true) abstract void fire();
          void fire_Implementation() {}
        }
        """);
  }

  @Test
  void finalWithoutAUsableConstructor() {
    rejects(
        "add a constructor Gun() that is not private",
        """
        @NetClass final class Gun extends Actor { // here
          Gun(int ammo) {}
        }
        """);
  }

  @Test
  void onlyAPrivateConstructor() {
    rejects(
        "can be neither spawned nor extended",
        """
        @NetClass class Gun extends Actor { // here
          private Gun() {}
        }
        """);
  }

  @Test
  void constructorWithACheckedException() {
    rejects(
        "cannot throw the checked Exception",
        """
        @NetClass class Gun extends Actor {
          Gun() throws Exception {} // here
        }
        """);
  }

  @Test
  void propertyOfATypeVariable() {
    rejects(
        "The type variable T cannot be sent: declare this member in the subclass",
        """
        @NetClass abstract class Holder<T> extends Actor {
          @Replicated T value; // here
        }
        @NetClass class IntHolder extends Holder<Integer> {}
        """);
  }

  private static void rejects(String message, String classes) {
    Build.alone().rejects(message, file("game.Gun", classes));
  }
}
