/** The pieces of work that the samples and the benchmark share. */
@NullMarked
package dev.runnext.samples.support;

import org.jspecify.annotations.NullMarked;
