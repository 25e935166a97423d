package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.gun;

import org.junit.jupiter.api.Test;

/** Mistakes in {@code _Implementation} and {@code _Validate}. */
class HookMisuseTest {
  @Test
  void missing() {
    rejects(
        "add void fire_Implementation(float pitch, List<String> tags)",
        """
        @Client(reliable = true) abstract void fire(float pitch, List<String> tags); // here
        """);
  }

  @Test
  void wrongParameter() {
    rejects(
        "declare it as void fire_Implementation(float pitch)",
        """
        @Client(reliable = true) abstract void fire(float pitch);
        void fire_Implementation(double pitch) {} // here
        """);
  }

  @Test
  void contextInTheMiddle() {
    rejects(
        "with an optional RpcContext first or last",
        """
        @Client(reliable = true) abstract void fire(int a, int b);
        void fire_Implementation(int a, RpcContext context, int b) {} // here
        """);
  }

  @Test
  void resultThatNobodyTakes() {
    rejects(
        "declare it as void fire_Implementation()",
        """
        @Client(reliable = true) abstract void fire();
        int fire_Implementation() { return 0; } // here
        """);
  }

  @Test
  void propagatingWithoutAVerdict() {
    rejects(
        "declare it as boolean fire_Implementation()",
        """
        @Server(reliable = true, propagate = true) abstract void fire();
        void fire_Implementation() {} // here
        """);
  }

  @Test
  void futureOfAnotherType() {
    rejects(
        "declare it as String name_Implementation()",
        """
        @Server(reliable = true) abstract CompletableFuture<String> name();
        CompletableFuture<Integer> name_Implementation() { return null; } // here
        """);
  }

  @Test
  void isPrivate() {
    rejects(
        "must not be private: make it package-private or protected",
        """
        @Client(reliable = true) abstract void fire();
        private void fire_Implementation() {} // here
        """);
  }

  @Test
  void isStatic() {
    rejects(
        "fire_Implementation must not be static",
        """
        @Client(reliable = true) abstract void fire();
        static void fire_Implementation() {} // here
        """);
  }

  @Test
  void overloaded() {
    rejects(
        "fire_Implementation is overloaded",
        """
        @Client(reliable = true) abstract void fire();
        void fire_Implementation() {}
        void fire_Implementation(RpcContext context) {} // here
        """);
  }

  @Test
  void checkedException() {
    rejects(
        "cannot throw the checked IOException",
        """
        @Client(reliable = true) abstract void fire();
        void fire_Implementation() throws java.io.IOException {} // here
        """);
  }

  @Test
  void withoutACall() {
    rejects(
        "fier_Implementation is the hook of no call",
        """
        void fier_Implementation() {} // here
        """);
  }

  @Test
  void validationWithoutACall() {
    rejects(
        "fire_Validate is the hook of no call",
        """
        boolean fire_Validate() { return true; } // here
        """);
  }

  @Test
  void validationMissing() {
    rejects(
        "add boolean fire_Validate(int shots), or write withValidation = false",
        """
        @Server(reliable = true) abstract void fire(int shots); // here
        void fire_Implementation(int shots) {}
        """);
  }

  @Test
  void validationWithoutAVerdict() {
    rejects(
        "declare it as boolean fire_Validate()",
        """
        @Server(reliable = true) abstract void fire();
        void fire_Implementation() {}
        void fire_Validate() {} // here
        """);
  }

  @Test
  void validationSwitchedOff() {
    rejects(
        "remove it, or remove withValidation = false",
        """
        @Server(reliable = true, withValidation = false) abstract void fire();
        void fire_Implementation() {}
        boolean fire_Validate() { return true; } // here
        """);
  }

  @Test
  void validationOfACallFromTheServer() {
    rejects(
        "only @Server calls are validated",
        """
        @Client(reliable = true) abstract void fire();
        void fire_Implementation() {}
        boolean fire_Validate() { return true; } // here
        """);
  }

  @Test
  void limitOnTheHookAlone() {
    rejects(
        "@MaxLength has no effect on a hook: move it to the parameter text of say",
        """
        @Client(reliable = true) abstract void say(String text);
        void say_Implementation(@MaxLength(9) String text) {} // here
        """);
  }

  private static void rejects(String message, String members) {
    Build.alone().rejects(message, gun(members));
  }
}
