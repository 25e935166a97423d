package dev.ghostline.processor.model;

import com.palantir.javapoet.ClassName;
import dev.ghostline.annotation.WireName;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The names that go into the schema: those of the source, unless there is a {@code @WireName}. */
public final class WireNames {
  private WireNames() {}

  public static String ofClass(TypeElement type) {
    return of(type, ClassName.get(type).reflectionName());
  }

  /** Of a call, a parameter, an enum constant, or an alternative of a sealed interface. */
  public static String of(Element element) {
    return of(element, Mirrors.nameOf(element));
  }

  public static String ofProperty(Element member) {
    return of(member, Accessors.propertyName(member));
  }

  public static String of(Element element, String inSource) {
    WireName fixed = element.getAnnotation(WireName.class);
    return fixed == null ? inSource : fixed.value();
  }

  /** Whether a name could have stood in the source. Only a class's may have dots. */
  public static boolean isValid(String name, boolean ofClass) {
    return (ofClass || !name.contains("."))
        && name.codePoints().noneMatch(Character::isIdentifierIgnorable)
        && Stream.of(name.split("\\.", -1)).allMatch(SourceVersion::isIdentifier);
  }

  /** Fails, on {@code blamed}, if two members of something have one name. */
  public static void requireDistinct(Stream<String> names, Object owner, Element blamed) {
    Set<String> seen = new HashSet<>();
    for (String name : names.toList()) {
      if (!seen.add(name)) {
        throw new MisuseException(
            blamed, "Two members of %s are named %s on the wire: change a @WireName", owner, name);
      }
    }
  }
}
