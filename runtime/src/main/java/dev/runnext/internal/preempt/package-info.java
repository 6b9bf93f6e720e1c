/** Preemption: the sites that checks read, and the thread that arms them. */
@NullMarked
package dev.runnext.internal.preempt;

import org.jspecify.annotations.NullMarked;
