package dev.ghostline.processor.model;

import com.palantir.javapoet.TypeName;
import dev.ghostline.annotation.Replicated;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/**
 * What the generated subclass of a class implements, from its whole hierarchy.
 *
 * @param fingerprint changes with anything that the generated code of a subclass has built in
 */
public record Stubs(
    List<ExecutableElement> calls, List<Accessors> pushed, boolean ticks, String fingerprint) {

  public static Stubs of(Mirrors mirrors, Hierarchy hierarchy) {
    List<ExecutableElement> methods =
        Stream.concat(Stream.of(hierarchy.type()), hierarchy.ancestors().stream())
            .flatMap(type -> Mirrors.methodsOf(type).stream())
            .filter(method -> Mirrors.is(method, Modifier.ABSTRACT))
            .sorted(Comparator.comparing(Mirrors::nameOf))
            .toList();
    List<ExecutableElement> calls = methods.stream().filter(RpcOptions::isRpc).toList();
    List<Accessors> pushed =
        methods.stream()
            .filter(method -> Mirrors.has(method, Replicated.class))
            .flatMap(getter -> Accessors.of(mirrors, getter).stream())
            .toList();
    boolean ticks = hierarchy.overridesTick();
    String description =
        methodsOf(calls, pushed).stream()
            .map(method -> describe(mirrors, method))
            .sorted()
            .collect(Collectors.joining("\n", ticks ? "ticks\n" : "", ""));
    return new Stubs(calls, pushed, ticks, digest(description));
  }

  public List<ExecutableElement> methods() {
    return methodsOf(calls, pushed);
  }

  private static List<ExecutableElement> methodsOf(
      List<ExecutableElement> calls, List<Accessors> pushed) {
    return Stream.concat(
            calls.stream(),
            pushed.stream().flatMap(pair -> Stream.of(pair.getter(), pair.setter())))
        .toList();
  }

  private static String describe(Mirrors mirrors, ExecutableElement method) {
    Mirrors.requireResolved(method);
    return Stream.concat(
            Stream.of(Mirrors.ownerOf(method).asType(), method.getReturnType()),
            method.getParameters().stream().map(Element::asType))
        .map(type -> TypeName.get(mirrors.types().erasure(type)).toString())
        .collect(Collectors.joining(" ", method.getSimpleName() + " ", ""));
  }

  private static String digest(String text) {
    try {
      byte[] hash =
          MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
      return HexFormat.of().formatHex(hash, 0, Long.BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }
}
