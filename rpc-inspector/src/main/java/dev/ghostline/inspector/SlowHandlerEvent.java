package dev.ghostline.inspector;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;

/** A peer's call whose hooks took long, for the flight recorder. */
@Name("dev.ghostline.SlowHandler")
@Label("Slow Handler")
@Description("The _Validate and _Implementation hooks of a call from a peer")
@Category("Ghostline")
@Threshold("2 ms")
@StackTrace(false)
final class SlowHandlerEvent extends Event {
  @Label("Method")
  String method = "";

  @Label("Actor")
  String actor = "";

  @Label("Caller")
  String caller = "";

  @Label("Arguments")
  @DataAmount
  int bytes;
}
