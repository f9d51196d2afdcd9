/** New and changed entries, written to drafts/ for a person to review. */
@NullMarked
package dev.jmcp.kb.drafts;

import org.jspecify.annotations.NullMarked;
