/** The benchmark's driver: one process for each workload, peer and round, then one table. */
@NullMarked
package dev.runnext.samples.bench;

import org.jspecify.annotations.NullMarked;
