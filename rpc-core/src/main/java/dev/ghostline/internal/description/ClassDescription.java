package dev.ghostline.internal.description;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A class of actor or component, with its inherited members. They are in the order of their
 * numbers.
 *
 * @param bases the classes above it, nearest first, up to {@code Actor} or {@code ActorComponent}
 * @param typeArguments those that it gives to a {@code @PacksTypeArguments} base
 */
public record ClassDescription(
    String name,
    boolean spawnable,
    List<String> bases,
    List<CallDescription> calls,
    List<PropertyDescription> properties,
    List<ValueType> typeArguments) {

  /** All that enters the schema hash, one member a line. */
  public String signature() {
    return Stream.of(
            Stream.of(name),
            calls.stream().map(CallDescription::signature),
            properties.stream().map(PropertyDescription::signature),
            typeArguments.stream().map(type -> "type argument " + type.signature()))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }

  /** Adds the classes that its members' references name. */
  public void addReferenced(Set<String> classes) {
    properties.forEach(property -> property.parts().forEach(type -> type.addReferenced(classes)));
    for (CallDescription call : calls) {
      call.parameters().forEach(parameter -> parameter.type().addReferenced(classes));
      if (call.result() != null) {
        call.result().addReferenced(classes);
      }
    }
  }
}
