package dev.ghostline.compatibility;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a game's build names: artifacts and their version, the BOM, and Java modules. */
final class Coordinates {
  private Coordinates() {}

  static Findings check(Upgrade upgrade) {
    return Findings.ofFacts(
        "facts about artifacts and modules", facts(upgrade.release()), facts(upgrade.today()));
  }

  private static Set<String> facts(Build build) {
    Set<String> facts = new TreeSet<>();
    for (Pom module : build.modules()) {
      if (module.published()) {
        facts.add(
            String.join(":", module.group(), module.artifact(), module.version())
                + (module.hasJar() ? " is published as a jar" : " is published as a POM"));
        brought(build, module).forEach(other -> facts.add(module.artifact() + " brings " + other));
      }
    }
    build.module("rpc-bom").manages().forEach(artifact -> facts.add("the BOM has " + artifact));
    for (Pom library : build.libraries()) {
      ModuleDescriptor module =
          ModuleFinder.of(build.jar(library.artifact())).findAll().iterator().next().descriptor();
      facts.add(library.artifact() + " is the module " + module.name());
      exported(module).forEach(name -> facts.add(module.name() + " exports " + name));
      module.requires().stream()
          .filter(
              other -> other.modifiers().contains(ModuleDescriptor.Requires.Modifier.TRANSITIVE))
          .forEach(other -> facts.add(module.name() + " requires transitive " + other.name()));
    }
    return facts;
  }

  private static Stream<String> brought(Build build, Pom module) {
    return module.brings().stream()
        .flatMap(other -> Stream.concat(Stream.of(other), brought(build, build.module(other))));
  }

  private static Stream<String> exported(ModuleDescriptor module) {
    Stream<String> packages =
        module.isAutomatic()
            ? module.packages().stream()
            : module.exports().stream()
                .filter(export -> !export.isQualified())
                .map(ModuleDescriptor.Exports::source);
    return packages.filter(name -> !ClassFiles.mentionsInternal(name + "."));
  }
}
