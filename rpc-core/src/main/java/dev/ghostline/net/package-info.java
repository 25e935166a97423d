/** What an endpoint needs from the network, its limits, and what it reports about the traffic. */
@NullMarked
package dev.ghostline.net;

import org.jspecify.annotations.NullMarked;
