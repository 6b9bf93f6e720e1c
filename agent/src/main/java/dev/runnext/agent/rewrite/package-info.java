/**
 * Rewrites class files, bytes in and bytes out.
 *
 * <p>New instructions are spliced into the bytes, and the rest is copied without being decoded. ASM
 * supplies only the names of the opcodes: its visitors, interpreted and then compiled, were the
 * largest part of the agent's start-up time.
 *
 * <p>The much-used helpers are {@code @DontInline}. This code is hot just while the application
 * starts, and inlining them doubled the time that C2 spent on it instead of on the application.
 *
 * <p>This code runs inside a class-file transformer. It therefore never looks at another class,
 * keeps no state between calls, and avoids whatever links method handles, such as lambdas.
 */
@NullMarked
package dev.runnext.agent.rewrite;

import org.jspecify.annotations.NullMarked;
