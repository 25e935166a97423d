package dev.ghostline.bench.growth;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A workload that can be run at any size. Its name begins with its kind. */
public final class Operation {
  /** The limits that would make a large run wait, and so pay for idle ticks, or refuse it. */
  public static final String LIFTED_LIMITS =
      "bytesPerSecond, callsPerTick, players, keyAgreementsPerSecond";

  /** Sets up a game for n operations. */
  interface Workload {
    Trial prepare(Rig rig, int n);
  }

  /** The same, for operations that the game may make on either end. */
  interface SidedWorkload {
    Trial prepare(Rig rig, End end, int n);
  }

  private final String name;
  private final int size;
  private final List<End> ends;

  private final Workload workload;

  private Operation(String name, int size, List<End> ends, Workload workload) {
    this.name = name;
    this.size = size;
    this.ends = ends;

    this.workload = workload;
  }

  /** The server acts, and the client follows. Each has a figure. */
  static Stream<Operation> replicated(String name, int size, Workload workload) {
    return Stream.of(new Operation(name, size, List.of(End.values()), workload));
  }

  /** Only one end has work that grows with n. */
  static Stream<Operation> on(End end, String name, int size, Workload workload) {
    return Stream.of(new Operation(name, size, List.of(end), workload));
  }

  /** One operation in which the server acts, and one in which the client does. */
  static Stream<Operation> onEither(String name, int size, SidedWorkload workload) {
    return Stream.of(End.values())
        .flatMap(end -> on(end, name, size, (rig, n) -> workload.prepare(rig, end, n)));
  }

  /**
   * The operations with a key that is one of the names, or begins with its words; all, given none.
   *
   * @throws IllegalArgumentException if a name matches nothing
   */
  public static List<Operation> named(List<String> names) {
    List<Operation> all =
        Stream.of(
                ActorWork.operations(),
                OwnerWork.operations(),
                ComponentWork.operations(),
                ListenerWork.operations(),
                CollectionWork.operations(),
                ReferenceWork.operations(),
                FutureWork.operations())
            .flatMap(List::stream)
            .flatMap(operations -> operations)
            .toList();
    for (String name : names) {
      if (all.stream().noneMatch(operation -> operation.matches(name))) {
        throw new IllegalArgumentException(
            "No operation is called "
                + name
                + ". Give the first words of: "
                + all.stream().map(operation -> operation.name).distinct().collect(joining(", ")));
      }
    }
    return all.stream()
        .filter(operation -> names.isEmpty() || names.stream().anyMatch(operation::matches))
        .toList();
  }

  private boolean matches(String wanted) {
    return ends.stream().anyMatch(end -> (key(end) + "_").startsWith(wanted + "_"));
  }

  /** The name of its figure for one end. */
  public String key(End end) {
    return name + "_" + end.name().toLowerCase(Locale.ROOT);
  }

  /** The smaller of the two sizes that are compared. */
  public int size() {
    return size;
  }

  /** The ends that have a figure. */
  public List<End> ends() {
    return ends;
  }

  /**
   * Sets up several games of size n, and only then runs each.
   *
   * @return the nanoseconds of processor time that each end took, over all the games
   * @throws IllegalStateException if a result is wrong
   */
  public Map<End, Long> run(int n, int games) {
    List<Rig> rigs = Stream.generate(Rig::new).limit(games).toList();
    List<Trial> trials = new ArrayList<>();
    rigs.forEach(rig -> trials.add(workload.prepare(rig, n)));
    Map<End, Long> totalNs = new EnumMap<>(End.class);
    for (int i = 0; i < games; i++) {
      rigs.get(i)
          .time(trials.get(i).work())
          .forEach((end, spentNs) -> totalNs.merge(end, spentNs, Long::sum));
    }
    if (!trials.stream().allMatch(trial -> trial.isRight().getAsBoolean())) {
      throw new IllegalStateException("The run is invalid: " + this + " went wrong at size " + n);
    }
    rigs.forEach(Rig::close);
    return totalNs;
  }

  @Override
  public String toString() {
    return ends.size() == 1 ? key(ends.get(0)) : name;
  }
}
