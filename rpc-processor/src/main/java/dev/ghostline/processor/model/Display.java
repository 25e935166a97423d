package dev.ghostline.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** Shows elements and types in messages as a user would write them. */
public final class Display {
  private Display() {}

  /** Replaces each {@code %s} with an argument: an element's name, or a type without packages. */
  public static String fill(String message, Object... arguments) {
    return message.formatted(Stream.of(arguments).map(Display::of).toArray());
  }

  /** As in {@code void fire(float pitch)}. */
  public static String method(
      Object returnType, CharSequence name, List<? extends VariableElement> parameters) {
    return parameters.stream()
        .map(parameter -> fill("%s %s", parameter.asType(), parameter))
        .collect(Collectors.joining(", ", fill("%s %s(", returnType, name), ")"));
  }

  public static String method(ExecutableElement method) {
    return method(method.getReturnType(), method.getSimpleName(), method.getParameters());
  }

  /** As in {@code Weapon.fire}. */
  public static String member(Element member) {
    return fill("%s.%s", Mirrors.ownerOf(member), member);
  }

  private static String of(Object argument) {
    if (argument instanceof Element element) {
      return element.getSimpleName().toString();
    }
    if (argument instanceof TypeMirror type) {
      return of(TypeName.get(type));
    }
    if (argument instanceof TypeName name) {
      return name.toString().replaceAll("\\b[a-z]\\w*\\.", "");
    }
    return argument.toString();
  }
}
