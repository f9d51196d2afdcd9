/** Which entries a log or text matches, and what they say about its errors. */
@NullMarked
package dev.jmcp.kb.matching;

import org.jspecify.annotations.NullMarked;
