package dev.ghostline.tests.processor;

import static dev.ghostline.tests.processor.Sources.gun;
import static dev.ghostline.tests.processor.Sources.marshaler;

import org.junit.jupiter.api.Test;

/** Types that cannot be sent, and annotations that do not suit their type. */
class TypeMisuseTest {
  @Test
  void unknownClass() {
    rejects(
        "Date cannot be sent: use a record, or name a Marshaler<Date> in @UseMarshalers",
        """
        @Client(reliable = true) abstract void fire(
            Date when); // here
        """);
  }

  @Test
  void concreteCollection() {
    rejects(
        "ArrayList<String> cannot be sent: declare it as a List",
        """
        @Replicated ArrayList<String> names; // here
        """);
  }

  @Test
  void rawType() {
    rejects(
        "The raw type List needs its type arguments",
        """
        @Replicated List names; // here
        """);
  }

  @Test
  void wildcard() {
    rejects(
        "name the exact type, without a wildcard",
        """
        @Replicated List<? extends Actor> targets; // here
        """);
  }

  @Test
  void insideARecord() {
    rejects(
        "In Inner.value: Object cannot be sent",
        """
        record Inner(Object value) {}
        record Outer(List<Inner> all) {}
        @Replicated Outer outer; // here
        """);
  }

  @Test
  void privateRecord() {
    rejects(
        "Shot is not accessible to the code generated for Gun: make it package-private",
        """
        private record Shot(int power) {}
        @Replicated Shot shot; // here
        """);
  }

  @Test
  void recordThatExpandsWithoutEnd() {
    rejects(
        "contains itself with ever longer type arguments",
        """
        record Nest<T>(Nest<List<T>> deeper) {}
        @Replicated Nest<String> nest; // here
        """);
  }

  @Test
  void sealedInterfaceOfAClass() {
    rejects(
        "because it permits Plain: make that a record",
        """
        sealed interface Shape {}
        static final class Plain implements Shape {}
        @Replicated Shape shape; // here
        """);
  }

  @Test
  void sealedInterfaceWithAnOpenVariable() {
    rejects(
        "leaves the type variable T of Some open",
        """
        sealed interface Any {}
        record Some<T>(T value) implements Any {}
        @Replicated Any any; // here
        """);
  }

  @Test
  void referenceWithTypeArguments() {
    rejects(
        "write Crate<?>",
        """
        static class Crate<T> extends Actor {}
        @Replicated Crate<String> crate; // here
        """);
  }

  @Test
  void notAMarshaler() {
    rejects(
        "String is named in @UseMarshalers, so it must implement Marshaler<T>",
        """
        @Replicated @UseMarshalers(String.class) Date when; // here
        """);
  }

  @Test
  void abstractMarshaler() {
    rejects(
        "The marshaler Gun.Dates must be a concrete",
        """
        abstract static class Dates implements Marshaler<Date> {}
        @Replicated @UseMarshalers(Dates.class) Date when; // here
        """);
  }

  @Test
  void genericMarshaler() {
    rejects(
        "name a subclass that fixes its type",
        """
        abstract static class Any<T> implements Marshaler<T> {}
        @Replicated @UseMarshalers(Any.class) Date when; // here
        """);
  }

  @Test
  void emptyRange() {
    rejects(
        "with min below max",
        """
        @Replicated @Quantized(min = 1, max = 1) int ammo; // here
        """);
  }

  @Test
  void negativePrecision() {
    rejects(
        "needs a positive, finite precision",
        """
        @Replicated @Quantized(min = 0, max = 1, precision = -1) float heat; // here
        """);
  }

  @Test
  void floatWithoutPrecision() {
    rejects(
        "@Quantized on a float needs a precision",
        """
        @Replicated @Quantized(min = 0, max = 1) float heat; // here
        """);
  }

  @Test
  void fractionOfAnInteger() {
    rejects(
        "@Quantized on int needs whole numbers",
        """
        @Replicated @Quantized(min = 0, max = 9, precision = 0.5) int ammo; // here
        """);
  }

  @Test
  void rangeBeyondTheType() {
    rejects(
        "@Quantized on byte needs a range within -128..127",
        """
        @Replicated @Quantized(min = 0, max = 255) byte[] levels; // here
        """);
  }

  @Test
  void tooManySteps() {
    rejects(
        "more than 2^52 steps",
        """
        @Replicated @Quantized(min = 0, max = 1e9, precision = 1e-9) double x; // here
        """);
  }

  @Test
  void quantizedRecordWithoutFloats() {
    rejects(
        "@Quantized applies to nothing in Gun.Cell",
        """
        record Cell(int x, int y) {}
        @Replicated @Quantized(min = 0, max = 9) Cell cell; // here
        """);
  }

  @Test
  void quantizedComponentThatIsNoNumber() {
    rejects(
        "In Tag.text: @Quantized applies to nothing in String",
        """
        record Tag(@Quantized(min = 0, max = 9) String text) {}
        @Replicated Tag tag; // here
        """);
  }

  @Test
  void lengthOfANumber() {
    rejects(
        "@MaxLength does not apply to int",
        """
        @Replicated @MaxLength(3) int ammo; // here
        """);
  }

  @Test
  void lengthOfZero() {
    rejects(
        "@MaxLength must be at least 1",
        """
        @Replicated @MaxLength(0) String name; // here
        """);
  }

  @Test
  void twoMarshalersOfOneType() {
    rejects(
        "names both Gun.A and Gun.B for Date: keep one",
        marshaler("A", "Date")
            + marshaler("B", "Date")
            + "@Replicated @UseMarshalers({A.class, B.class}) Date when; // here");
  }

  @Test
  void finalFieldWhoseMarshalerCannotOverwrite() {
    rejects(
        "remove final, or make Gun.Dates an InPlaceMarshaler",
        marshaler("Dates", "Date")
            + "@Replicated @UseMarshalers(Dates.class) final Date when = null; // here");
  }

  private static void rejects(String message, String members) {
    Build.alone().rejects(message, gun(members));
  }
}
