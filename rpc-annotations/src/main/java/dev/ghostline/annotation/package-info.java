/** The annotations that mark networked classes, their calls and their properties. */
package dev.ghostline.annotation;
