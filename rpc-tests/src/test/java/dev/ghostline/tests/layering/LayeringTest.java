package dev.ghostline.tests.layering;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The shape of the library, checked on its compiled classes. */
class LayeringTest {
  private static final String ROOT = "dev.ghostline";

  /** From the top down. A package may use the rows below its own. */
  private static final List<List<String>> LAYERS =
      List.of(
          List.of(".inspector", ".lobby", ".steam", ".web", ".browser"),
          List.of(".web.internal", ".browser.internal.compiler", ".browser.internal.substitute"),
          List.of(".browser.internal.js"),
          List.of(".fleet", ".fleet.testing"),
          List.of(".sessions.http", ".sessions.testing"),
          List.of(".sessions.internal"),
          List.of(".sessions.internal.nat"),
          List.of(".sessions.internal.stun"),
          List.of(".sessions"),
          List.of(".archive", ".archive.internal.command"),
          List.of(
              ".archive.internal.replay.stream",
              ".archive.internal.replay.play",
              ".archive.internal.replay.print"),
          List.of(".archive.internal.replay.record"),
          List.of(".archive.internal.replay.format"),
          List.of(".archive.internal.replay.model"),
          List.of(".archive.internal.transfer"),
          List.of(".archive.internal.vault"),
          List.of(".archive.internal.save"),
          List.of(".archive.storage"),
          List.of(".archive.internal.disk"),
          List.of(".gameplay.match", ".gameplay.prediction", ".gameplay.rewind"),
          List.of(".gameplay.interpolation"),
          List.of(".gameplay.internal"),
          List.of(".gameplay.wire"),
          List.of(".netty"),
          List.of(".testing"),
          List.of(""),
          List.of(".internal.server", ".internal.client"),
          List.of(".internal.endpoint"),
          List.of(".internal.call", ".internal.state.send", ".internal.state.receive"),
          List.of(".internal.interest", ".internal.observe"),
          List.of(".internal.state.capture"),
          List.of(".internal.state.codec"),
          List.of(".internal.state.model"),
          List.of(".internal.keep"),
          List.of(".internal.world"),
          List.of(".internal.schema"),
          List.of(".internal.handshake"),
          List.of(".internal.link"),
          List.of(".internal.link.lane", ".internal.link.congestion"),
          List.of(".internal.link.recovery"),
          List.of(".internal.link.packet"),
          List.of(".internal.crypto"),
          List.of(".internal.bridge"),
          List.of(".spi"),
          List.of(".internal.description"),
          List.of(".collection"),
          List.of(".marshal", ".net", ".internal.store"),
          List.of(".internal.io", ".internal.util"),
          List.of(".internal.platform"),
          List.of(".processor"),
          List.of(".processor.read", ".processor.write"),
          List.of(".processor.model"),
          List.of(".annotation"));

  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  private static final JavaClasses CORE =
      ALL.that(
          DescribedPredicate.not(
              resideInAnyPackage(
                  ROOT + ".inspector",
                  ROOT + ".lobby",
                  ROOT + ".steam",
                  ROOT + ".web..",
                  ROOT + ".browser..",
                  ROOT + ".fleet..",
                  ROOT + ".sessions..",
                  ROOT + ".archive..",
                  ROOT + ".netty",
                  ROOT + ".processor..",
                  ROOT + ".testing")));

  private static int layerOf(JavaClass type) {
    String name = type.getPackageName().substring(ROOT.length());
    return IntStream.range(0, LAYERS.size())
        .filter(layer -> LAYERS.get(layer).contains(name))
        .findFirst()
        .orElseThrow(
            () -> new AssertionError(type.getPackageName() + " has no place in the layers"));
  }

  /** This also keeps the engine from naming Actor, and calls and replication apart. */
  @Test
  void packagesUseOnlyThoseBelowThem() {
    assertThat(ALL.stream().map(LayeringTest::layerOf).distinct()).hasSameSizeAs(LAYERS);
    assertThat(
            ALL.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
                .filter(
                    use ->
                        !use.getTargetClass()
                            .getPackageName()
                            .equals(use.getOriginClass().getPackageName()))
                .filter(use -> layerOf(use.getTargetClass()) <= layerOf(use.getOriginClass())))
        .isEmpty();
  }

  @Test
  void noPackagesFormACircle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(ALL);
  }

  @Test
  void theRuntimeNeedsNeitherTheProcessorNorTheTestKit() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".processor..", ROOT + ".testing")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ROOT + ".processor..", ROOT + ".testing")
        .check(ALL);
  }

  @Test
  void theTransportUsesOnlyTheTransportInterface() {
    classes()
        .that()
        .resideInAPackage(ROOT + ".netty")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            ROOT + ".netty", ROOT + ".net", "io.netty..", "java..", "org.slf4j", "org.jspecify..")
        .check(ALL);
  }

  @Test
  void gameplayAndTheInspectorUseOnlyThePublicApi() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + ".gameplay..", ROOT + ".inspector")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(ROOT + ".internal..", ROOT + ".netty")
        .check(ALL);
  }

  @Test
  void noStaticFieldCanChange() {
    fields()
        .that()
        .areStatic()
        .and()
        .doNotHaveModifier(JavaModifier.SYNTHETIC)
        .should()
        .beFinal()
        .check(ALL);
  }

  /** But for the claims on a meter registry, which all the games of a process may share. */
  @Test
  void noStaticFieldHoldsAMutableContainer() {
    String mutable =
        "java\\.util\\.(concurrent\\..*|.*(Hash|Tree|Array|Linked|Enum|Random|BitSet).*)|it\\.unimi\\..*|java\\.lang\\.(ThreadLocal|StringBuilder)";
    assertThat(
            ALL.stream()
                .flatMap(type -> type.getStaticInitializer().stream())
                .flatMap(initializer -> initializer.getConstructorCallsFromSelf().stream())
                .filter(call -> call.getTargetOwner().getName().matches(mutable))
                .map(call -> call.getOriginOwner().getSimpleName()))
        .containsExactly("MeterClaim");
  }

  @Test
  void coreHasNoSockets() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "io\\.netty\\..*|java\\.net\\..*(Socket|URL|URLConnection)|java\\.net\\.http\\..*|java\\.nio\\.channels\\..*(Datagram|Socket|Selector).*")
        .check(CORE);
  }

  @Test
  void pathFindingRunsOnATransportAlone() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + ".sessions.internal.nat", ROOT + ".sessions.internal.stun")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.net\\..*(Socket|URL|NetworkInterface)|java\\.lang\\.Thread|java\\.util\\.concurrent\\..*")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .check(ALL);
  }

  /** The JVM takes a shutdown hook only as a thread, which it starts itself. */
  @Test
  void coreStartsNoThreadsAndNeverSleeps() {
    assertThat(
            callsInCore(
                "java\\.lang\\.Thread\\.(<init>|start|sleep)|java\\.util\\.Timer\\..*|java\\.util\\.concurrent\\.(Executors|ForkJoinPool|.*PoolExecutor)\\..*"
                    + "|java\\.util\\.concurrent\\.Complet.*\\.(.*Async|orTimeout|completeOnTimeout|delayedExecutor)|.*\\.parallel(Stream)?"))
        .singleElement(STRING)
        .containsSubsequence("ShutdownHook.<init>", "java.lang.Thread.<init>");
  }

  @Test
  void coreTakesTheTimeOnlyFromItsTransport() {
    assertThat(
            callsInCore(
                "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)|java\\.time\\..*\\.(now|system.*)|java\\.util\\.Date\\.<init>"))
        .isEmpty();
  }

  private static List<String> callsInCore(String pattern) {
    return CORE.stream()
        .flatMap(type -> type.getAccessesFromSelf().stream())
        .filter(call -> (call.getTargetOwner().getName() + "." + call.getName()).matches(pattern))
        .map(call -> call.getDescription())
        .toList();
  }
}
