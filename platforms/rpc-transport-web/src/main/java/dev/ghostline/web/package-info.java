/** Lets browsers into a server, over WebTransport and WebSocket. */
@NullMarked
package dev.ghostline.web;

import org.jspecify.annotations.NullMarked;
