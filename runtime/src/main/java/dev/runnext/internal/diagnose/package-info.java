/** Dumps, reports and metrics. Nothing here is defined until {@code observe.Deferred} is asked. */
@NullMarked
package dev.runnext.internal.diagnose;

import org.jspecify.annotations.NullMarked;
