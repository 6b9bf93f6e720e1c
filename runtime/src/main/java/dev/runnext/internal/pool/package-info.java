/** Deferred: loading it loads ForkJoinPool, which would then have to be patched at start-up. */
@NullMarked
package dev.runnext.internal.pool;

import org.jspecify.annotations.NullMarked;
