package dev.ghostline.compatibility;

import static java.util.Objects.requireNonNull;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javassist.CtClass;
import javassist.CtMethod;
import javassist.CtNewMethod;
import javassist.bytecode.AnnotationDefaultAttribute;
import javassist.bytecode.ConstPool;
import javassist.bytecode.annotation.IntegerMemberValue;

/**
 * Shows that the checks can fail, by running them on copies of today's jars that it has damaged.
 */
final class Proof {
  @FunctionalInterface
  private interface Edit {
    void apply(CtClass type) throws Exception;
  }

  /** A public method or constructor of each published jar, as class and name. */
  private static final Map<String, String> METHODS =
      Map.of(
          "rpc-annotations", "dev.ghostline.annotation.Server#reliable",
          "rpc-processor", "dev.ghostline.processor.GhostlineProcessor#<init>",
          "rpc-core", "dev.ghostline.Networked#world",
          "rpc-transport-netty", "dev.ghostline.netty.NettyTransport#awaitDatagram",
          "rpc-sessions", "dev.ghostline.sessions.Sessions#hosted",
          "rpc-fleet", "dev.ghostline.fleet.TicketKeys#generate",
          "rpc-gameplay", "dev.ghostline.gameplay.match.GameState#phase",
          "rpc-inspector", "dev.ghostline.inspector.Inspector#snapshot");

  private final Upgrade intact;
  private final List<String> breaks = new ArrayList<>();
  private int trials;

  private Proof(Upgrade intact) {
    this.intact = intact;
  }

  static Findings check(Upgrade upgrade) throws Exception {
    Proof proof = new Proof(upgrade);
    proof.removedMethods();
    proof.addedMethods();
    proof.changedBehaviour();
    proof.staleEntries();
    return new Findings(proof.trials + " deliberate changes", proof.breaks);
  }

  private void removedMethods() throws Exception {
    Upgrade damaged = intact;
    List<String> removed = new ArrayList<>();
    for (Pom library : intact.release().libraries()) {
      String[] method = requireNonNull(METHODS.get(library.artifact())).split("#", -1);
      damaged = edit(damaged, library.artifact(), method[0], remove(method[1]));
      removed.add(method[0] + "." + method[1] + "(");
    }
    Findings api = Step.API.run(damaged);
    removed.forEach(method -> expect(api, method));

    Upgrade noBuilder = edit(intact, "rpc-core", "dev.ghostline.NetServer", remove("builder"));
    // The one example that runs in virtual time, and so gives up at once.
    List<Pom> cards = List.of(intact.release().module("cards"));
    expect(Examples.compile(noBuilder, cards), "method builder(");
    expect(Examples.run(noBuilder, cards), "NoSuchMethodError");
    // A library's own tests, and an example's, get their class paths in different ways.
    for (String test : List.of("FutureTest", "CardsTest")) {
      expect(new ReleasedTests(noBuilder).runNamed(List.of(test)), "NoSuchMethodError");
    }
  }

  private void addedMethods() throws Exception {
    Edit addJump = type -> type.addMethod(CtNewMethod.make("public void jump() {}", type));
    // A game cannot extend this class itself, but inherits from it.
    Upgrade inherited = edit(intact, "rpc-core", "dev.ghostline.Networked", addJump);
    Findings clashes = Step.SUBCLASSES.run(inherited);
    expect(clashes, "dev.ghostline.Actor.jump()");
    expect(clashes, "PredictedMovement.jump()");

    Upgrade harmless = edit(intact, "rpc-core", "dev.ghostline.NetEndpoint", addJump);
    harmless =
        edit(
            harmless, "rpc-annotations", "dev.ghostline.annotation.Server", Proof::addOptionalJump);
    for (Step step : List.of(Step.API, Step.SUBCLASSES)) {
      trials++;
      step.run(harmless).breaks().stream()
          .filter(text -> text.contains("jump"))
          .forEach(text -> breaks.add("A harmless change was refused: " + text));
    }
  }

  private void changedBehaviour() throws Exception {
    Upgrade forgetful =
        edit(
            intact,
            "rpc-core",
            "dev.ghostline.net.ServerKey",
            type -> type.getDeclaredMethod("load").setBody("return generate();"));
    expect(Step.KEYS.run(forgetful), "has the identity");

    Upgrade moved =
        edit(
            intact,
            "rpc-inspector",
            "dev.ghostline.inspector.Inspector",
            type ->
                type.getMethod("serve", "(I)Ljava/net/URI;")
                    .insertAfter("$_ = $_.resolve(\"moved/\");"));
    expect(Step.ROUTES.run(moved), "GET api/state");
  }

  private void staleEntries() throws Exception {
    TestCatalog catalog = new TestCatalog(intact.release());
    Map<String, String> complaints =
        Map.of(
            "dev.ghostline.behaviour.NoSuchTest A reason.", "no released test",
            "dev.ghostline.behaviour.FutureTest#noSuchMethod A reason.", "no released test",
            "dev.ghostline.behaviour.FutureTest", "no reason");
    for (Map.Entry<String, String> entry : complaints.entrySet()) {
      Path list = Files.writeString(intact.scratch("list").resolve("left-out.txt"), entry.getKey());
      expect(
          Findings.of(() -> new Findings(catalog.leftOut(list).toString(), List.of())),
          entry.getValue());
    }
  }

  private void expect(Findings findings, String complaint) {
    trials++;
    if (findings.breaks().stream().noneMatch(text -> text.contains(complaint))) {
      breaks.add("Expected a complaint with \"" + complaint + "\", but got " + findings);
    }
  }

  // Not CtClass.removeMethod, which renumbers the constants and so corrupts a sealed class.
  private static Edit remove(String name) {
    return type ->
        type.getClassFile().getMethods().removeIf(method -> method.getName().equals(name));
  }

  private static void addOptionalJump(CtClass annotation) throws Exception {
    CtMethod element = CtNewMethod.abstractMethod(CtClass.intType, "jump", null, null, annotation);
    ConstPool constants = annotation.getClassFile().getConstPool();
    AnnotationDefaultAttribute zero = new AnnotationDefaultAttribute(constants);
    zero.setDefaultValue(new IntegerMemberValue(constants, 0));
    element.getMethodInfo().addAttribute(zero);
    annotation.addMethod(element);
  }

  /** The same upgrade, but to a copy of one jar in which one class is changed. */
  private static Upgrade edit(Upgrade upgrade, String artifact, String name, Edit edit)
      throws Exception {
    CtClass type = ClassFiles.pool(upgrade.today().classPath()).get(name);
    edit.apply(type);
    Path original = upgrade.today().jar(artifact);
    Path copy = Files.copy(original, upgrade.scratch("damaged").resolve(original.getFileName()));
    try (FileSystem jar = FileSystems.newFileSystem(copy)) {
      Files.write(jar.getPath(name.replace('.', '/') + ".class"), type.toBytecode());
    }
    return new Upgrade(upgrade.release(), upgrade.today().with(artifact, copy), upgrade.work());
  }
}
