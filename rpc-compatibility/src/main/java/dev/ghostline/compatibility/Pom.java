package dev.ghostline.compatibility;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** One module of a built tree, as its {@code pom.xml} describes it. */
record Pom(
    Path directory,
    String group,
    String artifact,
    String version,
    boolean hasJar,
    boolean published,
    List<String> modules,
    List<String> brings,
    List<String> manages) {

  static Pom read(Path directory) {
    Path file = directory.resolve("pom.xml");
    try {
      Document pom = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file.toFile());
      return new Pom(
          directory,
          inherited(pom, "groupId"),
          inherited(pom, "artifactId"),
          inherited(pom, "version"),
          texts(pom, "packaging[.='pom']").isEmpty(),
          texts(pom, "properties/maven.install.skip[.='true']").isEmpty(),
          texts(pom, "modules/module"),
          texts(
              pom,
              "dependencies/dependency[groupId='dev.ghostline' and not(optional='true')"
                  + " and (not(scope) or scope='compile')]/artifactId"),
          texts(pom, "dependencyManagement/dependencies/dependency/artifactId"));
    } catch (IOException
        | ParserConfigurationException
        | SAXException
        | XPathExpressionException e) {
      throw new IllegalStateException("Cannot read " + file, e);
    }
  }

  /** Something that the build wrote. */
  Path built(String name) {
    return directory.resolve("target").resolve(name);
  }

  String jarName() {
    return artifact + "-" + version + ".jar";
  }

  private static String inherited(Document pom, String element) throws XPathExpressionException {
    List<String> own = texts(pom, element);
    return (own.isEmpty() ? texts(pom, "parent/" + element) : own).get(0);
  }

  private static List<String> texts(Document pom, String path) throws XPathExpressionException {
    XPathNodes nodes =
        XPathFactory.newInstance()
            .newXPath()
            .evaluateExpression("/project/" + path, pom, XPathNodes.class);
    return StreamSupport.stream(nodes.spliterator(), false).map(Node::getTextContent).toList();
  }
}
