package dev.ghostline.processor.read;

import static java.util.Objects.requireNonNull;

import dev.ghostline.annotation.AllowNonFinite;
import dev.ghostline.annotation.Borrowed;
import dev.ghostline.annotation.MaxLength;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.annotation.UseMarshalers;
import dev.ghostline.annotation.WireDefault;
import dev.ghostline.annotation.WireFallback;
import dev.ghostline.annotation.WireName;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.RpcOptions;
import dev.ghostline.processor.model.WireNames;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Finds annotations in places where no {@code @NetClass} would ever read them. */
public final class StrayAnnotations {
  /** Those that describe one value, as opposed to everything inside an element. */
  static final List<Class<? extends Annotation>> OF_VALUES =
      List.of(Quantized.class, MaxLength.class, AllowNonFinite.class, Borrowed.class);

  static final List<Class<? extends Annotation>> OF_PARAMETERS =
      Stream.concat(OF_VALUES.stream(), Stream.of(WireName.class, WireDefault.class)).toList();

  private StrayAnnotations() {}

  static boolean isNetworked(Element member) {
    return RpcOptions.isRpc(member) || isProperty(member);
  }

  static boolean isProperty(Element member) {
    return Mirrors.has(member, Replicated.class) || SavedClasses.isOnlySaved(member);
  }

  public static Problems find(RoundEnvironment round) {
    Problems problems = new Problems();
    Set<Class<? extends Annotation>> ofMembers = new HashSet<>(RpcOptions.ANNOTATIONS);
    ofMembers.add(Replicated.class);
    round.getElementsAnnotatedWithAny(ofMembers).stream()
        .map(Mirrors::ownerOf)
        .distinct()
        .filter(owner -> !Mirrors.has(owner, NetClass.class))
        .forEach(owner -> problems.add(owner, missingNetClass(owner), owner));

    for (Class<? extends Annotation> annotation :
        List.of(Quantized.class, MaxLength.class, UseMarshalers.class)) {
      for (Element element : round.getElementsAnnotatedWith(annotation)) {
        if (!isInCall(element) && !isOtherwiseSent(element)) {
          problems.add(
              element,
              "@%s has no effect here: it belongs on a @Replicated property, on a call or its"
                  + " parameter, or on a record component",
              annotation.getSimpleName());
        }
      }
    }
    for (Element element : round.getElementsAnnotatedWith(AllowNonFinite.class)) {
      if (!isInCall(element)) {
        problems.add(
            element, "@AllowNonFinite has no effect here: it belongs on a call or its parameter");
      }
    }
    for (Element element : round.getElementsAnnotatedWith(Borrowed.class)) {
      if (!isInCall(element)) {
        problems.add(element, "@Borrowed has no effect here: it belongs on a call's parameter");
      }
    }
    for (Element element : round.getElementsAnnotatedWith(Saved.class)) {
      Element type = element instanceof TypeElement ? element : Mirrors.ownerOf(element);
      if (!Mirrors.has(type, NetClass.class)) {
        problems.add(element, "@Saved has no effect here: it belongs on a @NetClass or its member");
      }
    }
    findAmongThoseOfBuilds(round, problems);
    return problems;
  }

  /** The annotations by which one build is matched with another. */
  private static void findAmongThoseOfBuilds(RoundEnvironment round, Problems problems) {
    for (Element element : round.getElementsAnnotatedWith(WireName.class)) {
      boolean isNetClass =
          element instanceof TypeElement type && type.getKind() == ElementKind.CLASS;
      if (!isInCall(element)
          && !isOtherwiseSent(element)
          && element.getKind() != ElementKind.ENUM_CONSTANT) {
        problems.add(element, "@WireName has no effect here: it belongs on something that is sent");
      } else if (!WireNames.isValid(WireNames.of(element), isNetClass)) {
        problems.add(
            element,
            "@WireName takes a name as in Java source, and dots only for an actor or component");
      }
    }
    for (Element element : round.getElementsAnnotatedWith(WireDefault.class)) {
      if (!isInCall(element) && (!isOtherwiseSent(element) || isNetworked(element))) {
        problems.add(
            element,
            "@WireDefault has no effect here: it belongs on a call's parameter or a record"
                + " component. A property keeps its constructor's value");
      }
    }
    for (Element element : round.getElementsAnnotatedWith(WireFallback.class)) {
      if (element.getKind() != ElementKind.ENUM_CONSTANT) {
        problems.add(element, "@WireFallback has no effect here: it belongs on an enum constant");
      }
    }
  }

  private static String missingNetClass(TypeElement owner) {
    return owner.getKind() == ElementKind.CLASS
        ? "%s has calls or properties: annotate it with @NetClass"
        : "%s cannot have calls or properties: move them to a @NetClass";
  }

  /** A hook may repeat what its call says, which {@link RpcReader} checks. */
  private static boolean isInCall(Element element) {
    Element member = memberOf(element);
    return RpcOptions.isRpc(member) || Hooks.callOf(Mirrors.nameOf(member)) != null;
  }

  private static boolean isOtherwiseSent(Element element) {
    // The compiler copies a component's annotations to its field, accessor and constructor.
    // Eclipse's reports the component as a parameter whose member is the record itself.
    Element member = memberOf(element);
    return member instanceof TypeElement
        || isProperty(element)
        || Mirrors.ownerOf(member).getKind() == ElementKind.RECORD;
  }

  private static Element memberOf(Element element) {
    return element.getKind() == ElementKind.PARAMETER
        ? requireNonNull(element.getEnclosingElement())
        : element;
  }
}
