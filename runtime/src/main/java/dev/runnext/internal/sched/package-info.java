/** The scheduler: goroutines (G), machines (M), processors (P) and sysmon. */
@NullMarked
package dev.runnext.internal.sched;

import org.jspecify.annotations.NullMarked;
