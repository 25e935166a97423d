package dev.ghostline.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ghostline.Actor;
import dev.ghostline.ActorComponent;
import dev.ghostline.EndReason;
import dev.ghostline.NetClient;
import dev.ghostline.annotation.NetClass;
import dev.ghostline.annotation.Replicated;
import dev.ghostline.collection.NetList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TearOffTest extends StateFixture {
  @NetClass
  static class Ragdoll extends Actor {
    final List<String> log = new ArrayList<>();
    @Replicated int health = 100;
    @Replicated final NetList<String> limbs = new NetList<>();

    @Override
    protected void onTornOff() {
      log.add("torn off at " + health + " as " + role());
    }

    @Override
    protected void endPlay(EndReason reason) {
      log.add(reason.name());
    }
  }

  @NetClass
  static class Joint extends ActorComponent {
    @Replicated @Nullable Ragdoll body;
  }

  TearOffTest() {
    super(Ragdoll.class, Joint.class);
  }

  @Test
  void itsComponentsKeepTheirReferencesToIt() {
    Ragdoll body = world.spawn(Ragdoll.class);
    body.addComponent(Joint.class).body = body;
    Ragdoll copy = await(body, join());
    body.tearOff();
    settle();
    assertThat(copy.component(Joint.class).body).isSameAs(copy);
  }

  @Test
  void eachSideKeepsALocalActorWithTheLastState() {
    NetClient client = join();
    Ragdoll body = world.spawn(Ragdoll.class);
    Ragdoll copy = await(body, client);
    game.network().setFaults(BAD);
    body.health = 0;
    body.limbs.add("arm");
    body.tearOff();
    body.health = -1;
    body.limbs.add("leg");
    steps(10);
    body.destroy();
    heal();

    assertThat(copy.health).isZero();
    copy.limbs.add("head");
    assertThat(copy.limbs).containsExactly("arm", "head");
    assertThat(client.world().actors(Ragdoll.class)).containsExactly(copy);
    copy.destroy();
    assertThat(copy.log).containsExactly("torn off at 0 as AUTHORITY", "DESTROYED");
  }

  @Test
  void anActorTornOffInTheTickOfItsSpawnReachesOnlyThoseWhoAreThere() {
    NetClient present = join();
    world.spawn(Ragdoll.class, null, it -> it.health = 3).tearOff();
    NetClient late = join();
    settle();
    assertThat(present.world().actors(Ragdoll.class).get(0).log)
        .containsExactly("torn off at 3 as AUTHORITY");
    assertThat(late.world().actors(Ragdoll.class)).isEmpty();
  }
}
