package dev.jmcp.loganalysis.scan;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * Tells whether a stored log is still the one that was ingested, by its size and a checksum: of all
 * of it up to 16 MB, and past that of 16 MB spread evenly from its start to its end.
 */
final class LogIdentity {
  private static final int SAMPLES = 256;
  private static final int SAMPLE_SIZE = 64 * 1024;

  private LogIdentity() {}

  static void record(Path log) throws IOException {
    try (OutputStream out = new FileOutputStream(log.resolveSibling("identity").toFile())) {
      out.write(of(log));
    }
  }

  static void check(Path log) throws IOException {
    try (InputStream in = new FileInputStream(log.resolveSibling("identity").toFile())) {
      if (!Arrays.equals(in.readNBytes(2 * Long.BYTES), of(log))) {
        throw new IOException(log + " has changed since it was stored");
      }
    }
  }

  private static byte[] of(Path log) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(log.toFile(), "r")) {
      long size = file.length();
      byte[] sample = new byte[(int) Math.min(SAMPLE_SIZE, size)];
      long samples = Math.min(SAMPLES, (size + SAMPLE_SIZE - 1) / SAMPLE_SIZE);
      CRC32C checksum = new CRC32C();
      for (int i = 0; i < samples; i++) {
        file.seek((size - sample.length) * i / Math.max(1, samples - 1));
        file.readFully(sample);
        checksum.update(sample);
      }
      return ByteBuffer.allocate(2 * Long.BYTES).putLong(size).putLong(checksum.getValue()).array();
    }
  }
}
