/**
 * The options and their parser. Parsing runs at every start-up and name matching inside a class
 * file transformer, so outside error paths this package links no lambda and loads no stream, regex
 * or formatter.
 */
@NullMarked
package dev.runnext.agent.options;

import org.jspecify.annotations.NullMarked;
