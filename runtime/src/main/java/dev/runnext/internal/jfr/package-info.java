/** The JFR events. They are defined when the flight recorder is initialised. */
@NullMarked
package dev.runnext.internal.jfr;

import org.jspecify.annotations.NullMarked;
