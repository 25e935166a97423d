package dev.ghostline.internal.keep;

import static java.util.Objects.requireNonNullElse;

import dev.ghostline.annotation.Condition;
import dev.ghostline.internal.description.ClassDescription;
import dev.ghostline.internal.description.PropertyDescription;
import dev.ghostline.internal.description.SavedClass;
import dev.ghostline.internal.world.Scene;
import dev.ghostline.spi.Codec;
import dev.ghostline.spi.GeneratedTypes;
import dev.ghostline.spi.NetType;
import dev.ghostline.spi.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The members that are kept of one class: on a server the saved ones, on a client the public ones.
 */
public final class KeptClass {
  public final NetType<?> type;
  public final ClassDescription description;

  /** An actor is saved only if its class says so; a component unless its class says no. */
  public final boolean isSaved;

  final KeptField[] fields;

  /** Counts the classes of its world. */
  final int index;

  KeptClass(NetType<?> type, Scene scene, int index) {
    this.index = index;
    this.type = type;
    isSaved =
        requireNonNullElse(GeneratedTypes.factsOf(type).isSaved(), !scene.hooks().isActor(type));
    SavedClass<Property, Codec<?>> members =
        scene.isClient() ? publicOf(type) : GeneratedTypes.factsOf(type).saved();
    description = members.description();
    fields = new KeptField[members.properties().size()];
    Arrays.setAll(
        fields,
        i ->
            new KeptField(
                members.properties().get(i),
                members.codecs().get(i),
                description.properties().get(i)));
  }

  private static SavedClass<Property, Codec<?>> publicOf(NetType<?> type) {
    ClassDescription all = GeneratedTypes.factsOf(type).describe();
    List<Property> properties = new ArrayList<>();
    List<Codec<?>> codecs = new ArrayList<>();
    List<PropertyDescription> described = new ArrayList<>();
    for (int i = 0; i < type.properties().size(); i++) {
      Property property = type.properties().get(i);
      if (property.condition() == Condition.NONE
          || property.condition() == Condition.INITIAL_ONLY) {
        properties.add(property);
        codecs.add(property.codec());
        described.add(all.properties().get(i));
      }
    }
    return new SavedClass<>(
        new ClassDescription(
            all.name(), all.spawnable(), all.bases(), List.of(), described, List.of()),
        properties,
        codecs);
  }
}
