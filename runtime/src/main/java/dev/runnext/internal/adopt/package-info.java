/** Runs ordinary threads as goroutines, behind the contract of a platform thread. */
@NullMarked
package dev.runnext.internal.adopt;

import org.jspecify.annotations.NullMarked;
