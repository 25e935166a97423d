/** Delivery over one connection. It joins packets, lanes, recovery and congestion control. */
@NullMarked
package dev.ghostline.internal.link;

import org.jspecify.annotations.NullMarked;
