/**
 * Small programs that run once on the released jars and once on today's, and print what they see.
 * They may use only the released API.
 */
@NullMarked
package dev.ghostline.compatibility.probe;

import org.jspecify.annotations.NullMarked;
