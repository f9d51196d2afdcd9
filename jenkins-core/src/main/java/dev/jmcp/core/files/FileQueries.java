package dev.jmcp.core.files;

import dev.jmcp.core.downloads.DownloadTools;
import dev.jmcp.core.query.Query;
import java.util.List;

/** This subject's part of the catalogue. */
public final class FileQueries {
  private FileQueries() {}

  public static List<Query<?>> all() {
    return List.of(
        ListArtifacts.QUERY,
        ReadArtifact.QUERY,
        GetEnvLog.QUERY,
        CompareArtifacts.QUERY,
        ListWorkspace.QUERY,
        ReadWorkspaceFile.QUERY,
        DownloadTools.START,
        DownloadTools.POLL,
        DownloadTools.CANCEL);
  }
}
