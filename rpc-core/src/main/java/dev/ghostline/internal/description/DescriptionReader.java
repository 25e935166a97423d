package dev.ghostline.internal.description;

import dev.ghostline.annotation.Condition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Reads what {@link DescriptionWriter} wrote, and trusts none of it. */
public final class DescriptionReader {
  private static final int LAST_LANE = 7;

  private final TypeReader types;
  private final Set<String> classNames = new HashSet<>();
  private boolean hasLine = true;

  private DescriptionReader(String text) {
    types = new TypeReader(Checksums.open(text));
  }

  /** Throws {@link IllegalArgumentException} with the number of the line that is at fault. */
  public static Description read(String text) {
    return new DescriptionReader(text).description();
  }

  private Line line() {
    return types.line;
  }

  private void endLine() {
    hasLine = types.nextLine();
  }

  private Description description() {
    String version = line().accept("version") ? lastWord(Versions::check) : "";
    List<ClassSet> sets = new ArrayList<>(List.of(classSet("")));
    while (hasLine) {
      Line first = line();
      if (!first.accept("mod")) {
        throw first.expected("a class, one of its members, or a mod");
      }
      String mod = lastWord(Description::checkMod);
      if (mod.compareTo(sets.get(sets.size() - 1).mod()) <= 0) {
        throw first.damaged("the mods are not in the order of their names");
      } else if (sets.size() > Description.MOST_MODS) {
        throw first.damaged("there are more than " + Description.MOST_MODS + " mods");
      }
      sets.add(classSet(mod));
    }
    return new Description(version, List.copyOf(sets));
  }

  private String lastWord(UnaryOperator<String> check) {
    String text = line().quoted();
    line().checked(() -> check.apply(text));
    endLine();
    return text;
  }

  private ClassSet classSet(String mod) {
    List<ClassDescription> classes = new ArrayList<>();
    while (line().peek().equals("class") || line().peek().equals("base")) {
      classes.add(netClass());
    }
    return new ClassSet(mod, List.copyOf(classes));
  }

  private ClassDescription netClass() {
    boolean spawnable = line().name().equals("class");
    String name = types.newName(classNames);
    line().expect("extends");
    List<String> bases = new ArrayList<>();
    do {
      bases.add(line().name());
    } while (line().hasMore());
    endLine();
    List<PropertyDescription> properties = members("property", this::property);
    List<CallDescription> calls = members("call", this::call);
    List<ValueType> typeArguments = members("packs", names -> types.type());
    return new ClassDescription(
        name, spawnable, List.copyOf(bases), calls, properties, typeArguments);
  }

  /** Reads the entries that start with a keyword. Each is given the names of those before it. */
  private <T> List<T> members(String keyword, Function<Set<String>, T> member) {
    List<T> members = new ArrayList<>();
    Set<String> names = new HashSet<>();
    while (line().accept(keyword)) {
      members.add(member.apply(names));
      endLine();
    }
    return List.copyOf(members);
  }

  private PropertyDescription property(Set<String> taken) {
    String name = types.newName(taken);
    String collection = line().peek().matches("Net(List|Set|Map|Bytes)") ? line().name() : "";
    int maxLength = collection.isEmpty() ? Integer.MAX_VALUE : types.limit(Integer.MAX_VALUE);
    List<ValueType> parts =
        collection.isEmpty() ? List.of(types.type()) : types.elements(collection.equals("NetMap"));
    if (collection.equals("NetBytes") && !parts.get(0).signature().equals("byte")) {
      throw line().damaged("a NetBytes holds bytes");
    }
    Condition condition = line().accept("when") ? condition() : Condition.NONE;
    String visibleTo = condition == Condition.CUSTOM ? line().name() : "";
    return new PropertyDescription(name, condition, visibleTo, collection, maxLength, parts);
  }

  private Condition condition() {
    for (Condition condition : Condition.values()) {
      if (line().accept(PropertyDescription.wordOf(condition))) {
        return condition;
      }
    }
    throw line().expected("a condition");
  }

  private CallDescription call(Set<String> taken) {
    if (!List.of(CallDescription.SERVER, CallDescription.CLIENT, CallDescription.MULTICAST)
        .contains(line().peek())) {
      throw line().expected("SERVER, CLIENT or MULTICAST");
    }
    String direction = line().name();
    String name = types.newName(taken);
    boolean reliable = line().accept("reliable");
    if (reliable) {
      line().expect("lane");
    }
    return new CallDescription(
        name,
        direction,
        reliable,
        reliable ? line().integer(0, LAST_LANE) : 0,
        line().accept("propagate"),
        !line().accept("anyone"),
        line().accept("context"),
        line().peek().equals("{") ? types.members() : List.of(),
        line().accept("returns") ? result() : null);
  }

  private ValueType result() {
    return line().accept("void") ? new ValueType.Nothing() : types.type();
  }
}
