package dev.ghostline.tests.processor;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes in {@code @Saved}. */
class SavedMisuseTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "add @Saved to the class | @Saved int gold;",
        "staysInWorld is for a class | @Replicated @Saved(value = false, staysInWorld = true) int"
            + " gold;",
        "A call cannot be @Saved | @Saved(false) @Client(reliable = true) abstract void ping();"
            + " void ping_Implementation() {}",
        "has no effect here | @Saved static class Plain {}",
        "needs a setter | @Saved @NetClass static class A extends Actor { @Saved int getGold() {"
            + " return 1; } }",
        "a getter with a body | @Saved @NetClass abstract static class A extends Actor { @Saved"
            + " abstract int getGold(); }",
        "A restore cannot assign the final field | @Saved @NetClass static class A extends Actor {"
            + " @Saved final int[] gold = {}; }",
        "cannot be sent | @Saved @NetClass static class A extends Actor { @Saved Thread worker; }",
        "change a @WireName | @Saved @NetClass static class A extends Actor { @Replicated int a;"
            + " @Saved @WireName(\"a\") int b; }",
      })
  void isRejected(String message, String member) {
    Build.alone().rejects(message, Sources.gun(member + " // here\n"));
  }
}
