package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.file;
import static dev.ghostline.tests.processor.Sources.gun;

import org.junit.jupiter.api.Test;

/** Mistakes of a subclass in another package. */
class InheritanceMisuseTest {
  private static final String BASE =
      """
      @NetClass public abstract class Base extends Actor {
        @Replicated(onRep = "changed") protected int ammo;
        @Replicated private int heat;
        @Replicated public abstract int getLevel();
        public abstract void setLevel(int level);
        @Server(reliable = true) public abstract void fire();
        @Client(reliable = true) protected abstract void say(String text);
        void fire_Implementation() {}
        protected void say_Implementation(String text) {}
        void changed() {}
      }
      """;

  @Test
  void hookThatOnlySeemsToOverride() {
    rejects(
        "does not override Base.fire_Implementation, which is package-private in another package",
        """
        void fire_Implementation() {} // here
        """);
  }

  @Test
  void onRepThatOnlySeemsToOverride() {
    rejects(
        "does not override Base.changed, which is package-private in another package",
        """
        void changed() {} // here
        """);
  }

  @Test
  void hookWithOtherParameters() {
    rejects(
        "declare it as void say_Implementation(String text)",
        """
        protected void say_Implementation(String text, RpcContext context) {} // here
        """);
  }

  @Test
  void validationThatTheBaseLacks() {
    rejects(
        "declare it beside Base.fire first",
        """
        boolean fire_Validate() { return false; } // here
        """);
  }

  @Test
  void callImplemented() {
    rejects(
        "cannot implement it: override fire_Implementation instead",
        """
        @Override public void fire() {} // here
        """);
  }

  @Test
  void callDeclaredAgain() {
    rejects(
        "Base.fire is generated, so a subclass cannot declare it",
        """
        @Override @Server(reliable = false) public abstract void fire(); // here
        """);
  }

  @Test
  void callOverloaded() {
    rejects(
        "A call cannot be overloaded, and Base.fire exists",
        """
        @Client(reliable = true) abstract void fire(int shots); // here
        """);
  }

  @Test
  void setterImplemented() {
    rejects(
        "Base.setLevel is generated, so a subclass cannot implement it",
        """
        @Override public void setLevel(int level) {} // here
        """);
  }

  @Test
  void propertyOfAnInheritedName() {
    rejects(
        "Base.heat is already a property named heat",
        """
        @Replicated int heat; // here
        """);
  }

  @Test
  void fieldThatHidesAProperty() {
    rejects(
        "ammo hides the property Base.ammo",
        """
        int ammo; // here
        """);
  }

  @Test
  void concreteSubclass() {
    Build.alone()
        .rejects(
            "Rifle must be abstract, because a generated subclass implements Base.fire",
            file("lib.Base", BASE),
            file("game.Rifle", "@NetClass class Rifle extends lib.Base {} // here"));
  }

  @Test
  void packagePrivateCall() {
    rejectsSubclassOf(
        "Gun.fire is package-private, so it cannot be implemented for Rifle in another package",
        """
        @Client(reliable = true) abstract void fire();
        void fire_Implementation() {}
        """);
  }

  @Test
  void callWithAPackagePrivateType() {
    rejectsSubclassOf(
        "Shot is not accessible to the code generated for Rifle: make it public",
        """
        record Shot() {}
        @Client(reliable = true) public abstract void fire(Shot shot);
        void fire_Implementation(Shot shot) {}
        """);
  }

  @Test
  void hookOutOfReachInAPlainBase() {
    Build.alone()
        .rejects(
            "Base.fire_Implementation is in another package: make it public, or override it in"
                + " Rifle",
            file(
                "lib.Base",
                "public class Base extends Actor { protected void fire_Implementation() {} }"),
            file(
                "game.Rifle",
                """
                @NetClass abstract class Rifle extends lib.Base {
                  @Client(reliable = true) abstract void fire(); // here
                }
                """));
  }

  private static void rejectsSubclassOf(String message, String baseMembers) {
    Build.alone()
        .rejects(
            message,
            gun(baseMembers),
            file("mod.Rifle", "@NetClass abstract class Rifle extends game.Gun {} // here"));
  }

  private static void rejects(String message, String members) {
    Build.alone()
        .rejects(
            message,
            file("lib.Base", BASE),
            file(
                "game.Rifle",
                "@NetClass abstract class Rifle extends lib.Base {\n" + members + "}"));
  }
}
