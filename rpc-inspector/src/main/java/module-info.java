/** Traffic by name, metrics, flight recorder events and a live web page. */
@SuppressWarnings("requires-automatic") // Micrometer has a stable name, but no descriptor.
module dev.ghostline.inspector {
  requires transitive dev.ghostline;
  requires com.google.gson;
  requires jdk.httpserver;
  requires jdk.jfr;
  requires org.slf4j;
  requires static micrometer.core;

  exports dev.ghostline.inspector;

  opens dev.ghostline.inspector to
      com.google.gson;
}
