/** The only package of the runtime that knows the JDK's private fields and methods. */
@NullMarked
package dev.runnext.internal.jdk;

import org.jspecify.annotations.NullMarked;
