/**
 * Rewrites class files, bytes in and bytes out.
 *
 * <p>This code runs inside a class-file transformer. It therefore never looks at another class,
 * keeps no state between calls, and avoids whatever links method handles, such as lambdas.
 */
@NullMarked
package dev.runnext.agent.rewrite;

import org.jspecify.annotations.NullMarked;
