/** What the benchmark measures. Most workloads have a Go twin in {@code src/main/go}. */
@NullMarked
package dev.runnext.samples.bench.workloads;

import org.jspecify.annotations.NullMarked;
