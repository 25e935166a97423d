package dev.ghostline.internal.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ListenersTest {
  private final Listeners<Runnable> listeners = new Listeners<>();
  private final List<Integer> heard = new ArrayList<>();
  private final List<Throwable> errors = new ArrayList<>();

  @Test
  void agreesWithAListWhileListenersComeAndGo() {
    Random random = new Random(1);
    List<Runnable> removers = new ArrayList<>();
    Set<Integer> model = new TreeSet<>();
    for (int step = 0; step < 2000; step++) {
      if (step == 0 || random.nextInt(step / 200 % 2 == 0 ? 2 : 40) == 0) {
        model.add(removers.size());
        removers.add(listen(removers.size()));
      } else {
        int id = random.nextInt(removers.size());
        model.remove(id);
        removers.get(id).run();
      }
      assertThat(fire()).isEqualTo(List.copyOf(model));
      assertThat(listeners.isEmpty()).isEqualTo(model.isEmpty());
    }
    removers.forEach(Runnable::run);
    assertThat(listeners.isEmpty()).isTrue();
  }

  @Test
  void duringAnEventARemovalCountsAtOnceAndAnAdditionFromTheNext() {
    List<Runnable> removers = new ArrayList<>();
    removers.add(
        listeners.add(
            () -> {
              listen(3);
              removers.forEach(Runnable::run);
            }));
    removers.add(listen(0));
    removers.add(listen(1));
    listen(2);
    assertThat(fire()).containsExactly(2);
    assertThat(fire()).containsExactly(2, 3);
    assertThat(errors).isEmpty();
  }

  @Test
  void anErrorIsReportedAndTheRestStillRun() {
    Error error = new StackOverflowError();
    listeners.add(
        () -> {
          throw error;
        });
    listen(1);
    assertThat(fire()).containsExactly(1);
    assertThat(errors).containsExactly(error);
  }

  private Runnable listen(int id) {
    return listeners.add(() -> heard.add(id));
  }

  private List<Integer> fire() {
    heard.clear();
    listeners.fire(Runnable::run, errors::add);
    return heard;
  }
}
