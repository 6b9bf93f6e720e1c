/** Decides the number of Ps: the CPUs that the process may use, or what the user has set. */
@NullMarked
package dev.runnext.internal.procs;

import org.jspecify.annotations.NullMarked;
