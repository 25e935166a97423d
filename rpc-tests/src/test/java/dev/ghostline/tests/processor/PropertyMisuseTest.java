package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.gun;

import org.junit.jupiter.api.Test;

/** Mistakes in {@code @Replicated}. */
class PropertyMisuseTest {
  @Test
  void isStatic() {
    rejects(
        "remove static",
        """
        @Replicated static int ammo; // here
        """);
  }

  @Test
  void isFinal() {
    rejects(
        "cannot assign the final field ammo: remove final",
        """
        @Replicated final int ammo = 1; // here
        """);
  }

  @Test
  void finalList() {
    rejects(
        "remove final, or use a NetList",
        """
        @Replicated final List<String> names = new ArrayList<>(); // here
        """);
  }

  @Test
  void collectionThatIsNotFinal() {
    rejects(
        "make names a final field",
        """
        @Replicated NetList<String> names; // here
        """);
  }

  @Test
  void collectionInsideAnotherType() {
    rejects(
        "can only be the type of a final @Replicated field",
        """
        @Replicated List<NetSet<String>> names; // here
        """);
  }

  @Test
  void rawCollection() {
    rejects(
        "The raw type NetMap needs its type arguments",
        """
        @Replicated final NetMap scores = null; // here
        """);
  }

  @Test
  void concreteGetter() {
    rejects(
        "on an abstract getter",
        """
        @Replicated int getAmmo() { return 0; } // here
        """);
  }

  @Test
  void setterOfAnotherType() {
    rejects(
        "add abstract void setAmmo(int value)",
        """
        @Replicated abstract int getAmmo(); // here
        abstract void setAmmo(long ammo);
        """);
  }

  @Test
  void twoOfOneName() {
    rejects(
        "Gun.ammo is already a property named ammo",
        """
        @Replicated int ammo;
        @Replicated abstract int getAmmo(); // here
        abstract void setAmmo(int ammo);
        """);
  }

  @Test
  void onRepOfAnotherType() {
    rejects(
        "declare void changed() or void changed(int previous)",
        """
        @Replicated(onRep = "changed") int ammo; // here
        void changed(long previous) {}
        """);
  }

  @Test
  void onRepAmbiguous() {
    rejects(
        "onRep could mean two methods named changed",
        """
        @Replicated(onRep = "changed") int ammo; // here
        void changed() {}
        void changed(int previous) {}
        """);
  }

  @Test
  void onRepPrivate() {
    rejects(
        "changed must not be private",
        """
        @Replicated(onRep = "changed") int ammo;
        private void changed() {} // here
        """);
  }

  @Test
  void onRepWithThePreviousValueOfAFinalField() {
    rejects(
        "it has no previous value",
        """
        @Replicated(onRep = "changed") final NetList<String> names = null; // here
        void changed(NetList<String> previous) {}
        """);
  }

  @Test
  void customConditionWithoutAMethod() {
    rejects(
        "Condition.CUSTOM needs visibleTo",
        """
        @Replicated(condition = Condition.CUSTOM) int ammo; // here
        """);
  }

  @Test
  void visibleToWithoutTheCondition() {
    rejects(
        "visibleTo needs condition = Condition.CUSTOM",
        """
        @Replicated(visibleTo = "ally") int ammo; // here
        """);
  }

  @Test
  void visibleToOfAnotherType() {
    rejects(
        "boolean ally(PlayerController player)",
        """
        @Replicated(condition = Condition.CUSTOM, visibleTo = "ally") int ammo; // here
        boolean ally(Actor actor) { return true; }
        """);
  }

  @Test
  void quantizedButNotReplicated() {
    rejects(
        "@Quantized has no effect here",
        """
        @Quantized(min = 0, max = 9) int ammo; // here
        """);
  }

  @Test
  void nonFiniteProperty() {
    rejects(
        "@AllowNonFinite has no effect here",
        """
        @Replicated @AllowNonFinite abstract float getHeat(); // here
        abstract void setHeat(float heat);
        """);
  }

  private static void rejects(String message, String members) {
    Build.alone().rejects(message, gun(members));
  }
}
