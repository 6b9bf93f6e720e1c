/** The few classes that the application's class loader runs, to get the rest into the JVM. */
@NullMarked
package dev.runnext.agent.launch;

import org.jspecify.annotations.NullMarked;
