package dev.ghostline.inspector;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Threshold;
import jdk.jfr.Timespan;

/** A tick that took long, for the flight recorder. */
@Name("dev.ghostline.SlowTick")
@Label("Slow Tick")
@Description("A tick of a server or client, from the start of receive to the end of send")
@Category("Ghostline")
@Threshold("20 ms")
@StackTrace(false)
final class SlowTickEvent extends Event {
  @Label("On a Client")
  boolean client;

  @Label("Receive")
  @Timespan
  long receive;

  @Label("Actors")
  @Timespan
  long actors;

  @Label("Relevancy")
  @Timespan
  long relevancy;

  @Label("Poll")
  @Timespan
  long poll;

  @Label("Send")
  @Timespan
  long send;
}
