package dev.ghostline.internal.description;

import dev.ghostline.internal.description.ValueType.Member;
import dev.ghostline.internal.io.PeerText;
import dev.ghostline.marshal.Primitive;
import dev.ghostline.marshal.Quantizer;
import dev.ghostline.marshal.Scalar;
import dev.ghostline.marshal.Signature;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads types from a description's lines, by recursive descent. */
final class TypeReader {
  /** Far more than a game's types have, and little enough for any thread's stack. */
  private static final int MOST_DEPTH = 128;

  private final Iterator<Line> lines;

  /** For each type that is open, outermost first, whether it is a record. */
  private final List<Boolean> open = new ArrayList<>();

  /** The line being read. */
  Line line;

  TypeReader(List<Line> lines) {
    this.lines = lines.iterator();
    line = this.lines.next();
  }

  /** Ends the line, and returns whether another follows. */
  boolean nextLine() {
    line.expectEnd();
    boolean hasNext = lines.hasNext();
    line = hasNext ? lines.next() : line;
    return hasNext;
  }

  /**
   * Reads a brace, a line for each entry, and a line that starts with the closing brace. An entry
   * is given the names of those before it.
   */
  private <T> List<T> block(Function<Set<String>, T> entry) {
    line.expect("{");
    List<T> entries = new ArrayList<>();
    Set<String> names = new HashSet<>();
    while (nextLine() && !line.peek().equals("}")) {
      entries.add(entry.apply(names));
    }
    line.expect("}");
    return List.copyOf(entries);
  }

  /** Reads a name that is not among these yet, and adds it. */
  String newName(Set<String> taken) {
    String name = line.name();
    if (!taken.add(name)) {
      throw line.damaged(PeerText.escape(name) + " is there twice");
    }
    return name;
  }

  List<Member> members() {
    return block(
        taken -> new Member(newName(taken), type(), line.accept("default") ? line.quoted() : null));
  }

  /** Reads {@code of}, and the type of the elements, or those of the keys and the values. */
  List<ValueType> elements(boolean hasKeys) {
    line.expect("of");
    ValueType first = type();
    if (!hasKeys) {
      return List.of(first);
    }
    line.expect("to");
    return List.of(first, type());
  }

  int limit(int ifNone) {
    return line.accept("max") ? line.integer(1, Integer.MAX_VALUE) : ifNone;
  }

  ValueType type() {
    if (line.accept("recursion")) {
      return recursion();
    }
    if (open.size() == MOST_DEPTH) {
      throw line.damaged("types nest deeper than " + MOST_DEPTH);
    }
    open.add(line.peek().equals("record"));
    ValueType type = typeWithin();
    open.remove(open.size() - 1);
    return type;
  }

  /** Only a record can contain itself. Any other circle would have values that take no bits. */
  private ValueType recursion() {
    int distance = line.integer(1, open.size());
    if (!open.subList(open.size() - distance, open.size()).contains(true)) {
      throw line.damaged("a recursion passes no record");
    }
    return new ValueType.Recursion(distance);
  }

  private ValueType typeWithin() {
    for (NumberKind kind : NumberKind.values()) {
      if (line.accept(kind.keyword)) {
        return number(kind);
      } else if (line.accept(kind.keyword + "[]")) {
        return new ValueType.PrimitiveArray(number(kind), limit(ValueType.NO_MAX_LENGTH));
      }
    }
    for (String keyword : List.of("array", "list", "set", "map")) {
      if (line.accept(keyword)) {
        int maxLength = limit(ValueType.NO_MAX_LENGTH);
        return new ValueType.Container(keyword, elements(keyword.equals("map")), maxLength);
      }
    }
    if (line.accept("string")) {
      return new ValueType.Text(limit(ValueType.NO_MAX_LENGTH));
    } else if (line.accept("uuid")) {
      return new ValueType.Uuid();
    } else if (line.accept("enum")) {
      return new ValueType.Enumeration(block(this::constant));
    } else if (line.accept("record")) {
      return new ValueType.Struct(members());
    } else if (line.accept("sealed")) {
      // Records within different classes may have one simple name.
      return new ValueType.Sealed(block(taken -> new Member(line.name(), type(), null)));
    } else if (line.accept("ref")) {
      return new ValueType.Reference(line.name(), false);
    } else if (line.accept("nullable")) {
      return line.accept("ref")
          ? new ValueType.Reference(line.name(), true)
          : new ValueType.OrNull(type());
    } else if (line.accept("non-finite")) {
      return new ValueType.NonFinite(type());
    } else if (line.accept("marshaled")) {
      return new ValueType.Marshaled(format(), range(), null);
    }
    throw line.expected("a type");
  }

  private ValueType.Numeric number(NumberKind kind) {
    return new ValueType.Numeric(kind, kind == NumberKind.BOOLEAN ? null : range());
  }

  private ValueType.Constant constant(Set<String> taken) {
    return new ValueType.Constant(
        newName(taken), line.accept("fallback") ? "" : line.accept("else") ? line.name() : null);
  }

  private Signature format() {
    if (line.accept("variable")) {
      return Signature.variable(line.quoted());
    }
    line.expect("(");
    Scalar first = scalar();
    List<Scalar> rest = new ArrayList<>();
    while (!line.accept(")")) {
      rest.add(scalar());
    }
    return Signature.of(first, rest.toArray(new Scalar[0]));
  }

  private Scalar scalar() {
    for (Primitive primitive : Primitive.values()) {
      if (line.accept(NumberKind.of(primitive).keyword)) {
        return primitive;
      }
    }
    Quantizer own = line.accept("number") ? range() : null;
    if (own == null) {
      throw line.expected("a value of a marshaler");
    }
    return own;
  }

  private @Nullable Quantizer range() {
    if (!line.accept("from")) {
      return null;
    }
    double min = line.real();
    line.expect("to");
    double max = line.real();
    line.expect("by");
    double precision = line.real();
    return line.checked(() -> Quantizer.of(min, max, precision));
  }
}
