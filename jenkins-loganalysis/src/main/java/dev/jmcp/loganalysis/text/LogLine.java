package dev.jmcp.loganalysis.text;

/** A cleaned line. Numbers count LF only, from 1. */
public record LogLine(long line, String text) {}
