/**
 * Go's concurrency API: goroutines ({@link dev.runnext.Go}), channels ({@link dev.runnext.Chan}),
 * {@link dev.runnext.Select}, timers and groups. All but the scheduler's controls also work without
 * the agent, on plain virtual threads.
 */
@NullMarked
package dev.runnext;

import org.jspecify.annotations.NullMarked;
