package dev.ghostline.processor.read;

import dev.ghostline.processor.model.Mirrors;
import dev.ghostline.processor.model.MisuseException;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds the marshalers that rpc-gameplay has for JOML, so that a game need not name them. */
final class JomlTypes {
  private static final String MARSHALERS = "dev.ghostline.gameplay.wire.JomlMarshalers";
  private static final Set<String> TYPES =
      Set.of(
          "org.joml.Vector2f",
          "org.joml.Vector3f",
          "org.joml.Vector4f",
          "org.joml.Vector3d",
          "org.joml.Vector3i",
          "org.joml.Quaternionf");

  private JomlTypes() {}

  /** Null for any other type. */
  static @Nullable TypeElement marshalerOf(Mirrors mirrors, TypeElement type, Element blamed) {
    if (!TYPES.contains(type.getQualifiedName().toString())) {
      return null;
    }
    TypeElement marshaler =
        mirrors.elements().getTypeElement(MARSHALERS + ".Of" + type.getSimpleName());
    if (marshaler == null) {
      throw new MisuseException(
          blamed,
          "%s cannot be sent: add the dependency dev.ghostline:rpc-gameplay, or name a"
              + " Marshaler<%s> in @UseMarshalers",
          type,
          type);
    }
    return marshaler;
  }
}
