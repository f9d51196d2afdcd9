/** Adding an instance to a home, without disturbing what its files hold. */
@NullMarked
package dev.jmcp.core.setup;

import org.jspecify.annotations.NullMarked;
