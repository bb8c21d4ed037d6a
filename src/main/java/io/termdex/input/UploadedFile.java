package io.termdex.input;

import java.io.InputStream;

/** One file of an upload. Its content can be read once, and the reader does not close it. */
public record UploadedFile(String name, InputStream content) {}
