/** Small programs on real libraries, with default settings, for the tests and the benchmark. */
@NullMarked
package dev.runnext.applications;

import org.jspecify.annotations.NullMarked;
