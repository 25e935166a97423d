package dev.ghostline.bench.save;

import com.esotericsoftware.kryo.kryo5.Kryo;
import com.esotericsoftware.kryo.kryo5.serializers.FieldSerializer;
import com.esotericsoftware.kryo.kryo5.util.MapReferenceResolver;
import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.Schema;
import dev.ghostline.World;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Quantized;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.annotation.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** A persistent world: six in ten actors are walls and trees, three creatures, and one a chest. */
public final class Settlement {
  public static final Schema SCHEMA =
      Schema.of(Prop.class, Creature.class, Chest.class, Vitals.class);

  enum Kind {
    WALL,
    TREE,
    ROCK,
    WOLF,
    DEER,
    SETTLER
  }

  record Stack(String item, int count) {}

  @NetClass
  @Saved
  static class Prop extends Actor {
    @Replicated Kind kind = Kind.WALL;

    @Replicated
    @Quantized(min = -4000, max = 4000, precision = 0.01)
    final Vector3f position = new Vector3f();

    @Replicated
    @Quantized(min = 0, max = 360, precision = 1)
    float yaw;

    @Replicated int health;
  }

  @NetClass
  static class Chest extends Prop {
    @Replicated List<Stack> contents = new ArrayList<>();
    @Saved long openedAtTick;
  }

  @NetClass
  static class Vitals extends ActorComponent {
    @Replicated float hunger;
    @Replicated boolean isAsleep;
  }

  @NetClass
  static class Creature extends Prop {
    final Vitals vitals = addComponent(Vitals.class);
    @Replicated String name = "";
    @Replicated @Nullable Chest home;
  }

  private static final List<String> ITEMS =
      List.of("wood", "stone", "iron ore", "berries", "rope", "arrow");
  private static final List<Kind> KINDS = List.of(Kind.values());

  private Settlement() {}

  public static void fill(World world, int actors) {
    Random random = new Random(1);
    List<Chest> chests = new ArrayList<>();
    for (int i = 0; i < actors; i++) {
      Prop prop;
      if (i % 10 == 0) {
        Chest chest = world.spawn(Chest.class);
        for (int left = random.nextInt(9); left > 0; left--) {
          chest.contents.add(
              new Stack(ITEMS.get(random.nextInt(ITEMS.size())), 1 + random.nextInt(99)));
        }
        chest.openedAtTick = random.nextInt(10_000_000);
        chests.add(chest);
        prop = chest;
      } else if (i % 10 < 4) {
        Creature creature = world.spawn(Creature.class);
        creature.name = "Settler " + i;
        creature.home = chests.get(random.nextInt(chests.size()));
        creature.vitals.hunger = random.nextFloat();
        prop = creature;
      } else {
        prop = world.spawn(Prop.class);
      }
      prop.kind = KINDS.get(random.nextInt(KINDS.size()));
      prop.position.set(
          random.nextFloat(-4000, 4000), random.nextFloat(50), random.nextFloat(-4000, 4000));
      prop.yaw = random.nextFloat(360);
      prop.health = random.nextInt(500);
      prop.setNetPosition(prop.position.x, prop.position.y, prop.position.z);
    }
  }

  /** At its fastest: every class is registered, and only actors are tracked as references. */
  public static Kryo kryo() {
    Kryo kryo =
        new Kryo(
            new MapReferenceResolver() {
              @Override
              @SuppressWarnings("rawtypes") // As Kryo declares it.
              public boolean useReferences(Class type) {
                return Actor.class.isAssignableFrom(type);
              }
            });
    List.of(Kind.class, Stack.class, Vector3f.class, ArrayList.class).forEach(kryo::register);
    for (Class<?> type : List.of(Prop.class, Chest.class, Creature.class, Vitals.class)) {
      FieldSerializer<?> gameFields = new FieldSerializer<>(kryo, type);
      gameFields.removeField(Actor.class.isAssignableFrom(type) ? "entity" : "part");
      kryo.register(type, gameFields);
    }
    return kryo;
  }
}
