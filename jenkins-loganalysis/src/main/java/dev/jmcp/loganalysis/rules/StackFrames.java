package dev.jmcp.loganalysis.rules;

import java.util.List;

/** Tells the frames of runtimes and frameworks, which are never where the fault is, from others. */
public final class StackFrames {
  private static final List<String> LIBRARY_PACKAGES =
      List.of(
          "java.",
          "javax.",
          "jdk.",
          "sun.",
          "com.sun.",
          "kotlin.",
          "scala.",
          "groovy.",
          "org.codehaus.groovy",
          "junit.",
          "org.junit",
          "org.opentest4j",
          "org.assertj",
          "org.hamcrest",
          "org.testng",
          "org.mockito",
          "org.spockframework",
          "org.scalatest",
          "com.google.common.truth",
          "org.apache.maven",
          "org.gradle",
          "hudson.",
          "jenkins.",
          "org.jenkinsci",
          "org.kohsuke",
          "com.cloudbees",
          "PluginClassLoader",
          "___cps.",
          "NUnit.",
          "Xunit.",
          "System.");
  private static final List<String> LIBRARY_FOLDERS =
      List.of("node_modules", "node:internal", "site-packages", "/gems/", "/vendor/");

  private StackFrames() {}

  /** Whether this line of a stack trace names a library's code. */
  public static boolean isLibrary(String line) {
    String frame = line.strip();
    for (String name : LIBRARY_PACKAGES) {
      if (frame.startsWith("at ") && frame.startsWith(name, "at ".length())) {
        return true;
      }
    }
    for (String folder : LIBRARY_FOLDERS) {
      if (frame.contains(folder)) {
        return true;
      }
    }
    return false;
  }
}
