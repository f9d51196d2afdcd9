/** What every part of one running call shares: its threads, its cancellation and its errors. */
@NullMarked
package dev.jmcp.core.call;

import org.jspecify.annotations.NullMarked;
