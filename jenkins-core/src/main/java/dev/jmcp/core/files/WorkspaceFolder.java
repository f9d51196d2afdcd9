package dev.jmcp.core.files;

import dev.jmcp.core.call.ErrorKind;
import dev.jmcp.core.call.JmcpException;
import dev.jmcp.core.call.Suggestions;
import dev.jmcp.core.client.JenkinsPath;
import dev.jmcp.core.target.BuildRef;
import java.util.List;
import java.util.Optional;

/** Browses one workspace. */
public record WorkspaceFolder(BuildRef build, Workspace workspace) {
  private static final int MAX_LISTING_BYTES = 4 << 20;

  public JenkinsPath location(FilePath path) {
    return workspace.root(build).resolve(path.names());
  }

  /** The names in a folder, with a final slash for folders. Empty if the path is a file. */
  public Optional<List<String>> list(FilePath path) {
    // Asked to list a file, Jenkins sends its content, so the parent must tell which it is.
    return path.isRoot() || isFolder(path) ? Optional.of(names(path)) : Optional.empty();
  }

  /** For a path that answered 404. */
  JmcpException notFound(FilePath path, JmcpException answer) {
    var unused = isFolder(path);
    return answer;
  }

  private boolean isFolder(FilePath path) {
    List<String> siblings = names(path.parent());
    if (!siblings.contains(path.name() + "/") && !siblings.contains(path.name())) {
      throw new JmcpException(
          ErrorKind.NOT_FOUND,
          "The workspace has no '" + path + "'." + Suggestions.sentence(path.name(), siblings));
    }
    return !siblings.contains(path.name());
  }

  private List<String> names(FilePath folder) {
    try {
      return build.jenkins().text(location(folder).resolve("*plain*"), MAX_LISTING_BYTES).lines().toList();
    } catch (JmcpException e) {
      if (e.kind() != ErrorKind.NOT_FOUND) {
        throw e;
      }
      if (!folder.isRoot()) {
        throw notFound(folder, e);
      }
      throw new JmcpException(
          ErrorKind.NOT_FOUND,
          "The workspace of "
              + build.label()
              + " cannot be reached: it was deleted, or its agent"
              + (workspace.agent() == null ? "" : " " + workspace.agent())
              + " is offline or gone.");
    }
  }
}
