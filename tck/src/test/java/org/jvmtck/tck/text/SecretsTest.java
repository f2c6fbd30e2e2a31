package org.jvmtck.tck.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          java '-Dhttps.proxyPassword=a b' -Xint   | java -Dhttps.proxyPassword=REDACTED -Xint
          java -Ddb.pwd=x -Daws.accessKey=y        | java -Ddb.pwd=REDACTED -Daws.accessKey=REDACTED
          vm --password x --mode jit               | vm --password REDACTED --mode jit
          java -Dproxy=http://user:x@localhost/a   | java -Dproxy=http://user:REDACTED@localhost/a
          sh -c 'exec java -Dtoken=x -Xint' sh     | sh -c 'exec java -Dtoken=REDACTED -Xint' sh
          vm "--passes=3" -Dssl.keyStore=a         | vm "--passes=3" -Dssl.keyStore=a
          """)
  void onlyTheSecretValuesOfACommandAreReplaced(String command, String expected) {
    assertThat(Secrets.redactCommand(command)).isEqualTo(expected);
  }
}
