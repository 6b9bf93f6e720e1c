/** A sample: the scheduler's metrics in Micrometer. */
@NullMarked
package dev.runnext.samples.micrometer;

import org.jspecify.annotations.NullMarked;
