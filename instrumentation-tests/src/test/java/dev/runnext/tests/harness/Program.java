package dev.runnext.tests.harness;

import java.io.Serializable;

/**
 * Code for a forked JVM, written as a lambda in its test. What it captures and what it returns are
 * serialised, so it cannot use the test's instance.
 */
public interface Program<T> extends Serializable {
  T run() throws Exception;
}
