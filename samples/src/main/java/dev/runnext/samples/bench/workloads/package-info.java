/** What the benchmark measures. Each workload has a Go twin in {@code src/main/go}. */
@NullMarked
package dev.runnext.samples.bench.workloads;

import org.jspecify.annotations.NullMarked;
