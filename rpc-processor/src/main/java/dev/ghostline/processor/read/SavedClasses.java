package dev.ghostline.processor.read;

import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import dev.ghostline.processor.model.Api;
import dev.ghostline.processor.model.Hierarchy;
import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.RpcOptions;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Checks where {@code @Saved} stands on a class and its members. */
final class SavedClasses {
  private SavedClasses() {}

  /** Whether a member is saved without being replicated. */
  static boolean isOnlySaved(Element member) {
    Saved saved = member.getAnnotation(Saved.class);
    return saved != null
        && saved.value()
        && !(member instanceof TypeElement)
        && !Mirrors.has(member, Replicated.class);
  }

  static void check(Mirrors mirrors, Hierarchy hierarchy, Problems problems) {
    TypeElement type = hierarchy.type();
    boolean isActor = mirrors.asSupertype(type.asType(), Api.ACTOR).isPresent();
    Saved own = type.getAnnotation(Saved.class);
    if (own != null && own.staysInWorld() && !(isActor && own.value())) {
      problems.add(type, "staysInWorld is for a class of actor that is saved");
    }
    boolean isDecided =
        own != null
            || hierarchy.ancestors().stream().anyMatch(above -> Mirrors.has(above, Saved.class));
    for (Element member : type.getEnclosedElements()) {
      Saved saved = member instanceof TypeElement ? null : member.getAnnotation(Saved.class);
      if (saved == null) {
        continue;
      }
      if (saved.staysInWorld()) {
        problems.add(member, "staysInWorld is for a class of actor that is saved");
      } else if (RpcOptions.isRpc(member)) {
        problems.add(member, "A call cannot be @Saved");
      } else if (saved.value() && isActor && !isDecided) {
        problems.add(
            member,
            "%s is not saved, so nor is this: add @Saved to the class, or @Saved(false) if only"
                + " its subclasses are",
            type);
      }
    }
  }
}
