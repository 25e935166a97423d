package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.gun;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes with {@code NetBytes}. */
class NetBytesMisuseTest {
  @Test
  void isNotFinal() {
    rejects("make skin a final field", "@Replicated NetBytes skin = new NetBytes(8); // here");
  }

  @Test
  void isPushedByASetter() {
    rejects(
        "a final field",
        """
        @Replicated abstract NetBytes getSkin(); // here
        abstract void setSkin(NetBytes skin);
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Replicated NetBytes[] skins; // here",
        "@Replicated List<NetBytes> skins; // here",
        "@Replicated final NetList<NetBytes> skins = new NetList<>(); // here",
        "@Replicated final NetMap<NetBytes, String> skins = new NetMap<>(); // here",
        "record Skin(NetBytes pixels) {}\n@Replicated Skin skin; // here",
        "@Client(reliable = true) abstract void paint(NetBytes skin); // here\n"
            + "void paint_Implementation(NetBytes skin) {}"
      })
  void isAnywhereElse(String members) {
    rejects("can only be the type of a final @Replicated field. Use a byte[] here", members);
  }

  @Test
  void isQuantized() {
    rejects(
        "@Quantized does not apply to a NetBytes",
        "@Replicated @Quantized(min = 0, max = 3) final NetBytes skin = new NetBytes(8); // here");
  }

  @Test
  void onRepTakesThePreviousValue() {
    rejects(
        "it has no previous value",
        """
        @Replicated(onRep = "changed") final NetBytes skin = new NetBytes(8); // here
        void changed(NetBytes previous) {}
        """);
  }

  private static void rejects(String message, String members) {
    Build.alone().rejects(message, gun(members));
  }
}
