package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.gun;

import org.junit.jupiter.api.Test;

/** Mistakes in the declaration of a call. */
class CallMisuseTest {
  @Test
  void concrete() {
    rejects(
        "must be abstract: move its body to fire_Implementation",
        """
        @Server(reliable = true) void fire() {} // here
        """);
  }

  @Test
  void isStatic() {
    rejects(
        "make fire abstract instead of static",
        """
        @Server(reliable = true) static void fire() {} // here
        """);
  }

  @Test
  void generic() {
    rejects(
        "fire cannot be generic",
        """
        @Client(reliable = true) abstract <T> void fire(T value); // here
        """);
  }

  @Test
  void overloaded() {
    rejects(
        "A call cannot be overloaded, and Gun.fire exists",
        """
        @Client(reliable = true) abstract void fire();
        @Client(reliable = true) abstract void fire(int shots); // here
        void fire_Implementation() {}
        """);
  }

  @Test
  void twoDirections() {
    rejects(
        "fire has two directions",
        """
        @Server(reliable = true) @Client(reliable = true) abstract void fire(); // here
        """);
  }

  @Test
  void alsoReplicated() {
    rejects(
        "cannot be both a call and @Replicated",
        """
        @Server(reliable = true) @Replicated abstract void fire(); // here
        """);
  }

  @Test
  void returnsAValue() {
    rejects(
        "must return void or CompletableFuture<Integer>",
        """
        @Server(reliable = true) abstract int fire(); // here
        """);
  }

  @Test
  void rawFuture() {
    rejects(
        "must return void or CompletableFuture<T>",
        """
        @Server(reliable = true) abstract CompletableFuture fire(); // here
        """);
  }

  @Test
  void unreliableFuture() {
    rejects(
        "needs reliable = true",
        """
        @Server(reliable = false) abstract CompletableFuture<Void> fire(); // here
        """);
  }

  @Test
  void multicastFuture() {
    rejects(
        "A @NetMulticast has no one result",
        """
        @NetMulticast(reliable = true) abstract CompletableFuture<Void> fire(); // here
        """);
  }

  @Test
  void propagatingFuture() {
    rejects(
        "return void, or remove propagate",
        """
        @Server(reliable = true, propagate = true)
        abstract CompletableFuture<Void> fire(); // here
        """);
  }

  @Test
  void laneOutOfRange() {
    rejects(
        "The lane of fire must be 0 to 7",
        """
        @Client(reliable = true, lane = 8) abstract void fire(); // here
        """);
  }

  @Test
  void laneOfAnUnreliableCall() {
    rejects(
        "Only a reliable call has a lane",
        """
        @Client(reliable = false, lane = 1) abstract void fire(); // here
        """);
  }

  @Test
  void negativeRate() {
    rejects(
        "maxPerSecond must be a positive",
        """
        @Server(reliable = true, maxPerSecond = -1) abstract void fire(); // here
        """);
  }

  @Test
  void contextOnTheCall() {
    rejects(
        "add it as the first or last parameter of the hooks",
        """
        @Server(reliable = true) abstract void fire(
            RpcContext context); // here
        """);
  }

  @Test
  void audienceOutsideAMulticast() {
    rejects(
        "only be the first parameter of a @NetMulticast",
        """
        @Client(reliable = true) abstract void fire(Audience audience); // here
        """);
  }

  @Test
  void annotationOfAResultThatIsNotThere() {
    rejects(
        "@AllowNonFinite on a method applies to its result",
        """
        @Client(reliable = true) @AllowNonFinite abstract void fire(float pitch); // here
        """);
  }

  private static void rejects(String message, String members) {
    Build.alone().rejects(message, gun(members));
  }
}
