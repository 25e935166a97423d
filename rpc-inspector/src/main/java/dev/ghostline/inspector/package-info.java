/**
 * Shows what a server or client sends, drops and spends its ticks on: as snapshots, on a web page,
 * as Micrometer meters and as flight recorder events. Start with {@link
 * dev.ghostline.inspector.Inspector}.
 */
@NullMarked
package dev.ghostline.inspector;

import org.jspecify.annotations.NullMarked;
