/** A Spring Boot application with default settings, for the tests and the benchmark. */
@NullMarked
package dev.runnext.springboot;

import org.jspecify.annotations.NullMarked;
