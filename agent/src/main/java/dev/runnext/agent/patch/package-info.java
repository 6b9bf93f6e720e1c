/** The changes made to the JDK's own classes. */
@NullMarked
package dev.runnext.agent.patch;

import org.jspecify.annotations.NullMarked;
