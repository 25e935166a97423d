package dev.ghostline.archive.internal.replay.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.stream.JsonWriter;
import dev.ghostline.internal.bridge.Numbers;
import dev.ghostline.internal.description.NumberKind;
import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.Bits;
import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.link.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Prints the arguments of one call by their described types. */
final class ArgumentPrinter {
  private final JsonWriter json;
  private final BitReader in = new BitReader();

  /** The types around the one that is being printed, which a recursion may stand for. */
  private List<ValueType> outer = new ArrayList<>();

  private int depth;

  /**
   * Only its marshaler knows where a value of variable signature ends, and so where any later
   * starts.
   */
  private boolean isLost;

  ArgumentPrinter(JsonWriter json, byte[] arguments) {
    this.json = json;
    in.wrap(arguments, 0, arguments.length);
  }

  void print(List<ValueType.Member> members) throws IOException {
    json.beginObject();
    for (int i = 0; i < members.size() && !isLost; i++) {
      json.name(members.get(i).name());
      print(members.get(i).type());
    }
    json.endObject();
  }

  private void print(ValueType type) throws IOException {
    List<ValueType> around = outer;
    ValueType meant = type;
    if (type instanceof ValueType.Recursion recursion) {
      meant = around.get(around.size() - recursion.distance());
      outer = new ArrayList<>(around.subList(0, around.size() - recursion.distance()));
    }
    // A level of nesting may be a record within a sealed interface within a nullable.
    MalformedException.check(++depth <= 3 * Terms.MOST_NESTING, "a value is nested too deeply");
    outer.add(meant);
    printWithin(meant);
    outer.remove(outer.size() - 1);
    outer = around;
    depth--;
  }

  private void printWithin(ValueType type) throws IOException {
    if (type instanceof ValueType.Numeric number) {
      printNumber(number);
    } else if (type instanceof ValueType.Text) {
      json.value(new String(in.readBytes(readCount()), UTF_8));
    } else if (type instanceof ValueType.Uuid) {
      json.value(new UUID(in.read(Long.SIZE), in.read(Long.SIZE)).toString());
    } else if (type instanceof ValueType.Enumeration choices) {
      json.value(readChoice(choices.constants()).name());
    } else if (type instanceof ValueType.Struct struct) {
      in.skip(struct.members().isEmpty() ? 1 : 0);
      print(struct.members());
    } else if (type instanceof ValueType.Sealed sealed) {
      print(List.of(readChoice(sealed.alternatives())));
    } else if (type instanceof ValueType.PrimitiveArray array) {
      printAll(readCount(), List.of(array.element()));
    } else if (type instanceof ValueType.Container container) {
      printAll(readCount(), container.parts());
    } else if (type instanceof ValueType.Reference) {
      json.value(ReplayPrinter.idOf(in.readVar()));
    } else if (type instanceof ValueType.Marshaled marshaled) {
      printMarshaled(marshaled);
    } else if (type instanceof ValueType.NonFinite
        || (type instanceof ValueType.OrNull && in.readBit())) {
      print(type.parts().get(0));
    } else {
      json.nullValue();
    }
  }

  private void printMarshaled(ValueType.Marshaled type) throws IOException {
    isLost = type.isVariable();
    if (isLost) {
      json.value("(" + type.signature() + ")");
    } else {
      printTuple(type.parts());
    }
  }

  private void printAll(int count, List<ValueType> parts) throws IOException {
    json.beginArray();
    for (int i = 0; i < count && !isLost; i++) {
      if (parts.size() == 1) {
        print(parts.get(0));
      } else {
        printTuple(parts);
      }
    }
    json.endArray();
  }

  private void printTuple(List<ValueType> parts) throws IOException {
    json.beginArray();
    for (int i = 0; i < parts.size() && !isLost; i++) {
      print(parts.get(i));
    }
    json.endArray();
  }

  private void printNumber(ValueType.Numeric type) throws IOException {
    long code =
        type.width() == ValueType.VARYING ? Bits.unzigzag(in.readVar()) : in.read(type.width());
    if (type.kind() == NumberKind.BOOLEAN) {
      json.value(code != 0);
    } else if (type.kind() == NumberKind.LONG && type.quantizer() == null) {
      json.value(code);
    } else if (!type.kind().isReal()) {
      json.value((long) Numbers.decode(type, code));
    } else {
      double value = Numbers.decode(type, code);
      Number exact = type.kind() == NumberKind.FLOAT ? (Number) (float) value : (Number) value;
      if (Double.isFinite(exact.doubleValue())) {
        json.value(exact);
      } else {
        json.value(exact.toString());
      }
    }
  }

  /** Each element takes at least a bit. */
  private int readCount() {
    long count = Bits.unzigzag(in.readVar());
    MalformedException.check(
        count >= 0 && count <= in.remaining(), "a length is more than the data could hold");
    return (int) count;
  }

  private <T> T readChoice(List<T> choices) {
    int choice = in.readInt(Bits.choiceWidth(choices.size()));
    MalformedException.check(choice < choices.size(), "an enum constant or a subtype is unknown");
    return choices.get(choice);
  }
}
