/**
 * Delivery over one connection: sealing, acknowledgements, ordered lanes and congestion control.
 */
@NullMarked
package dev.ghostline.internal.link;

import org.jspecify.annotations.NullMarked;
