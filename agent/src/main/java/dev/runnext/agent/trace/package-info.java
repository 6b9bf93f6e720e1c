/**
 * Turns a recording into a page or into Perfetto's JSON. It stays on the class path, so it is
 * loaded only when needed, and can use nothing of the runtime but compile-time constants.
 */
@NullMarked
package dev.runnext.agent.trace;

import org.jspecify.annotations.NullMarked;
