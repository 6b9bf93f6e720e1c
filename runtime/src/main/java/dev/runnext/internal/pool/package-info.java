/**
 * Shows the scheduler to the JDK's tools as a pool. It is deferred because it loads ForkJoinPool,
 * which would then have to be patched at start-up.
 */
@NullMarked
package dev.runnext.internal.pool;

import org.jspecify.annotations.NullMarked;
