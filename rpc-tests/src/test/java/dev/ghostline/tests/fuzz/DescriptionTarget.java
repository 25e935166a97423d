package dev.ghostline.tests.fuzz;

import dev.ghostline.Schema;
import dev.ghostline.internal.bridge.Bridge;
import dev.ghostline.internal.bridge.CallMapping;
import dev.ghostline.internal.bridge.ClassMapping;
import dev.ghostline.internal.bridge.Conversion;
import dev.ghostline.internal.bridge.MisfitException;
import dev.ghostline.internal.bridge.PropertyMapping;
import dev.ghostline.internal.bridge.SetMapping;
import dev.ghostline.internal.bridge.ValueSink;
import dev.ghostline.internal.bridge.ValueSource;
import dev.ghostline.internal.description.Checksums;
import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.description.DescriptionReader;
import dev.ghostline.internal.description.DescriptionWriter;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.io.MalformedException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/**
 * The reader of descriptions, and the matching of what it reads. An input that starts with a brace
 * is given sound checksums, since hardly any change would get past them. Bad text must name a line;
 * good text must be written back as the same description, and be bridged or refused by name.
 */
final class DescriptionTarget implements FuzzTarget {
  private static final String TO_SEAL = "{";
  private static final List<Schema> SCHEMAS =
      List.of(
          PatchScript.PRESENT, PatchScript.OLDER, Subject.SCHEMA, new GameplayScript().schema());

  private final List<Description> present =
      SCHEMAS.stream().map(schema -> DescriptionReader.read(schema.describe())).toList();

  @Override
  public List<byte[]> seeds() {
    return SCHEMAS.stream()
        .map(Schema::describe)
        .flatMap(
            text ->
                Stream.of(
                    text,
                    TO_SEAL + text.replaceAll("(?m)^ *(ghostline |check:|end:).*\n|^ +|^\n", "")))
        .map(text -> text.getBytes(StandardCharsets.UTF_8))
        .toList();
  }

  @Override
  public boolean run(byte[] input) {
    String given = new String(input, StandardCharsets.UTF_8);
    String text =
        given.startsWith(TO_SEAL) ? Checksums.seal(List.of(given.substring(1) + "\n")) : given;
    Description older;
    try {
      older = DescriptionReader.read(text);
    } catch (IllegalArgumentException e) {
      if (!e.getMessage().matches("(?s)The schema description .*at line \\d+.*")) {
        throw e;
      }
      return false;
    }
    String written = DescriptionWriter.write(older);
    Description again = DescriptionReader.read(written);
    if (!DescriptionWriter.write(again).equals(written)
        || again.sets().get(0).hash(0) != older.sets().get(0).hash(0)) {
      throw new AssertionError("It was not written back as it was read");
    }
    for (Description other : present) {
      for (SetMapping set : Bridge.between(older, other).sets()) {
        for (int id = 0; id < other.setOf(set.older.mod()).classes().size(); id++) {
          convertAll(set.ofPresentClass(id), input);
        }
      }
    }
    return true;
  }

  /** Whatever was bridged must end on any bits, and refuse bad ones in one of the two ways. */
  private static void convertAll(ClassMapping type, byte[] bits) {
    for (int i = 0; type != null && i < type.older.properties().size(); i++) {
      PropertyMapping property = type.ofOlderProperty(i);
      convert(property == null ? null : property.toPresent(), bits);
    }
    for (int i = 0; type != null && i < type.older.calls().size(); i++) {
      CallMapping call = type.ofOlderCall(i);
      convert(call == null ? null : call.argumentsToPresent, bits);
    }
  }

  private static void convert(Conversion conversion, byte[] bits) {
    if (conversion != null) {
      BitReader in = new BitReader().wrap(bits, bits.length / 2, bits.length / 2);
      try {
        conversion.apply(
            new ValueSource().fromClient(in, 4096, 32),
            new ValueSink().intoBits(new BitWriter(), 4096));
      } catch (MalformedException | MisfitException expected) {
        // These bits are no value of that type.
      }
    }
  }
}
