package dev.ghostline.compatibility;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtMember;
import javassist.NotFoundException;
import javassist.bytecode.ConstPool;

/**
 * Decides from class files whether a test uses only the public API. It follows every class that the
 * test names through the test's own module, and looks at each use of the library on the way.
 * Generated stubs are never named, so whatever they use has to keep working.
 */
final class PublicUse {
  /** Finds a class in a descriptor, in an annotation, or in a string meant for reflection. */
  private static final Pattern CLASS_NAME = Pattern.compile("dev[./]ghostline[./][\\w./$]+");

  private final ClassPool pool;
  private final Set<String> library;
  private final Set<String> helpers;

  /** The pool holds both the library's classes and the helpers, which are the module's own. */
  PublicUse(ClassPool pool, Set<String> library, Set<String> helpers) {
    this.pool = pool;
    this.library = library;
    this.helpers = helpers;
  }

  /** The first use of something that is not public API, if there is one. */
  Optional<String> firstBreach(String test) throws NotFoundException {
    Set<String> seen = new HashSet<>(List.of(test));
    Deque<String> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      CtClass user = pool.get(waiting.remove());
      ConstPool constants = user.getClassFile2().getConstPool();
      for (String name : namedClasses(constants)) {
        if (helpers.contains(name) && seen.add(name)) {
          waiting.add(name);
        } else if (library.contains(name) && !ClassFiles.isApi(pool.get(name))) {
          return Optional.of(user.getSimpleName() + " uses " + name);
        }
      }
      for (CtMember member : usedMembers(constants)) {
        String owner = member.getDeclaringClass().getName();
        if (library.contains(owner) && !ClassFiles.isVisible(member.getModifiers())) {
          return Optional.of(user.getSimpleName() + " uses " + owner + "." + member.getName());
        }
      }
    }
    return Optional.empty();
  }

  private static Set<String> namedClasses(ConstPool constants) {
    Set<String> names = new TreeSet<>();
    for (int i = 1; i < constants.getSize(); i++) {
      if (constants.getTag(i) == ConstPool.CONST_Utf8) {
        CLASS_NAME
            .matcher(constants.getUtf8Info(i))
            .results()
            .forEach(match -> names.add(match.group().replace('/', '.')));
      }
    }
    return names;
  }

  /** The fields, methods and constructors that it reaches through the library or a helper. */
  private List<CtMember> usedMembers(ConstPool constants) throws NotFoundException {
    List<CtMember> members = new ArrayList<>();
    for (int i = 1; i < constants.getSize(); i++) {
      int tag = constants.getTag(i);
      if (tag != ConstPool.CONST_Fieldref
          && tag != ConstPool.CONST_Methodref
          && tag != ConstPool.CONST_InterfaceMethodref) {
        continue;
      }
      String owner = constants.getClassInfo(constants.getMemberClass(i));
      if (library.contains(owner) || helpers.contains(owner)) {
        int nameAndType = constants.getMemberNameAndType(i);
        String name = constants.getUtf8Info(constants.getNameAndTypeName(nameAndType));
        String type = constants.getUtf8Info(constants.getNameAndTypeDescriptor(nameAndType));
        if (tag == ConstPool.CONST_Fieldref) {
          members.add(pool.get(owner).getField(name, type));
        } else if (name.equals("<init>")) {
          members.add(pool.get(owner).getConstructor(type));
        } else {
          members.add(pool.get(owner).getMethod(name, type));
        }
      }
    }
    return members;
  }
}
