/** What tools print when they fail, as data. */
@NullMarked
package dev.jmcp.loganalysis.rules;

import org.jspecify.annotations.NullMarked;
