/** What the sample servers share with the tests and the benchmark that visit them. */
@NullMarked
package dev.runnext.samples.serving;

import org.jspecify.annotations.NullMarked;
