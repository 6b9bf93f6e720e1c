/** The bytecode that adopted threads need outside the JDK's patches. */
@NullMarked
package dev.runnext.agent.adopt;

import org.jspecify.annotations.NullMarked;
