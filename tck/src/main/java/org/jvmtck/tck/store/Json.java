package org.jvmtck.tck.store;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.Writer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Writes records as JSON. The output is ASCII, and a null component is omitted. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .changeDefaultPropertyInclusion(
              inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
          .build();

  private static final ObjectWriter INDENTING_WRITER =
      MAPPER
          .writer()
          .with(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                          .withArrayEmptySeparator(""))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                  .withArrayIndenter(new DefaultPrettyPrinter.NopIndenter()));

  private Json() {}

  /** The contents of a file that holds {@code value}, indented and written as a stream. */
  public static AtomicFileWriter.Contents toFileContents(Object value) {
    return out -> {
      try {
        INDENTING_WRITER.writeValue(out, value);
      } catch (JacksonIOException e) {
        throw requireNonNull(e.getCause());
      }
      out.write('\n');
    };
  }

  /** The indented text of {@code value}, with a final line feed. */
  public static String toIndentedText(Object value) {
    return INDENTING_WRITER.writeValueAsString(value) + "\n";
  }

  /** For output that is too large for one record. The caller ends each top-level value's line. */
  public static JsonGenerator createGenerator(Writer out) {
    return MAPPER.writer().withRootValueSeparator("").createGenerator(out);
  }

  public static JsonGenerator createIndentingGenerator(Writer out) {
    return INDENTING_WRITER.createGenerator(out);
  }

  /** The text of {@code value} on one line, without a line feed. */
  public static String toLine(Object value) {
    return MAPPER.writeValueAsString(value);
  }
}
