package org.jvmtck.tck.store;

import static java.util.Objects.requireNonNull;
import static org.jvmtck.tck.text.ControlCharacterEscaper.escapeLine;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.jvmtck.tck.text.KitException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.ValueInstantiationException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Binds a JSON file to a record as a stream, within limits. A record's constructor rejects a value
 * with an {@code IllegalArgumentException}, whose message is reported with the file and the line.
 */
final class JsonFileReader {
  private static final int MAX_LIST_SIZE = 1_000_000;

  private final int maxMegabytes;
  private final JsonMapper mapper;

  JsonFileReader(int maxMegabytes) {
    this.maxMegabytes = maxMegabytes;
    JsonFactory factory =
        JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // A pipe has no size that could be checked in advance.
            .streamReadConstraints(
                StreamReadConstraints.builder()
                    .maxDocumentLength((long) maxMegabytes << 20)
                    .build())
            .build();
    mapper =
        JsonMapper.builder(factory)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .disable(
                DeserializationFeature.ACCEPT_FLOAT_AS_INT,
                DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .changeDefaultNullHandling(_ -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .addModule(
                new SimpleModule().addDeserializer(String.class, new InterningDeserializer()))
            .build();
  }

  /** Results repeat their strings, so interning lets a large file fit a small heap. */
  private static final class InterningDeserializer extends ValueDeserializer<String> {
    @Override
    public String deserialize(JsonParser parser, DeserializationContext context) {
      if (!parser.hasToken(JsonToken.VALUE_STRING)) {
        throw MismatchedInputException.from(parser, String.class, "expected a string");
      }
      if (parser.streamReadContext().getCurrentIndex() >= MAX_LIST_SIZE) {
        throw new StreamConstraintsException("a list has more than 1,000,000 values");
      }
      return parser.getString().intern();
    }
  }

  static <T> T requireKey(@Nullable T value, String key) {
    if (value == null) {
      throw new IllegalArgumentException("\"" + key + "\" is missing");
    }
    return value;
  }

  <T> T readFile(Path file, Class<T> type) {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > (long) maxMegabytes << 20) {
        throw KitException.tooLarge(file, maxMegabytes);
      }
      try (JsonParser parser = mapper.createParser(in)) {
        return readObject(file, parser, type);
      }
    } catch (IOException e) {
      throw KitException.cannot("read", file, e);
    } catch (JacksonIOException e) {
      throw KitException.cannot("read", file, requireNonNull(e.getCause()));
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new KitException(file + line + ": " + escapeLine(describeError(e)), e);
    }
  }

  /** Binds one line of the journal {@code file}. */
  <T> T readLine(Path file, String line, Class<T> type) {
    try {
      return mapper.readValue(line, type);
    } catch (JacksonException e) {
      throw new KitException(file + ": " + escapeLine(describeError(e)), e);
    }
  }

  private <T> T readObject(Path file, JsonParser parser, Class<T> type) {
    JsonToken first = parser.nextToken();
    if (first != JsonToken.START_OBJECT) {
      throw new KitException(
          file + (first == null ? ": the file is empty" : ": expected one JSON object"));
    }
    T value = mapper.readValue(parser, type);
    if (parser.nextToken() != null) {
      throw new KitException(file + ": not valid JSON: more text follows the object");
    }
    return value;
  }

  private static String describeError(JacksonException e) {
    if (e instanceof ValueInstantiationException
        && e.getCause() instanceof IllegalArgumentException cause) {
      return String.valueOf(cause.getMessage());
    }
    if (e instanceof MismatchedInputException mismatch && !e.getPath().isEmpty()) {
      String key =
          e.getPath().stream()
              .map(JacksonException.Reference::getPropertyName)
              .filter(Objects::nonNull)
              .reduce("", (_, inner) -> inner);
      boolean isElement = e.getPath().getLast().getPropertyName() == null;
      return (isElement ? "each element of \"" : "\"")
          + key
          + "\" must be "
          + describeType(mismatch.getTargetType());
    }
    // Jackson's advice is for the programmer who configures it.
    return (e instanceof StreamConstraintsException ? "limit exceeded: " : "not valid JSON: ")
        + e.getOriginalMessage()
            .replaceFirst(
                "(?s)( \\(start marker| \\(for \\w+ starting|: enable `| \\(not recognized as one).*",
                "")
            .replaceFirst(", from `.*`", "");
  }

  private static String describeType(@Nullable Class<?> type) {
    return switch (type == null ? "" : type.getSimpleName()) {
      case "String" -> "a string";
      case "int", "Integer", "long", "Long", "FormatVersion" -> "an integer";
      case "double", "Double" -> "a number";
      case "boolean", "Boolean" -> "true or false";
      case "List", "ArrayList" -> "a list";
      default -> "an object";
    };
  }
}
