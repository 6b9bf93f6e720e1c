/** The MXBean. It is defined when the platform MBeanServer is first made. */
@NullMarked
package dev.runnext.internal.jmx;

import org.jspecify.annotations.NullMarked;
