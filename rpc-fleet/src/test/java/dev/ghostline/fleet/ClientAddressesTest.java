package dev.ghostline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ghostline.fleet.ClientAddresses.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientAddressesTest {
  private final ClientAddresses addresses =
      new ClientAddresses(
          List.of(
              Network.parse("10.0.0.0/9"), Network.parse("fd00::1"), Network.parse("192.0.2.1")));

  /** A semicolon parts two lines of the header. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          198.51.100.1      | 203.0.113.9                      | 198.51.100.1
          10.128.0.0        | 203.0.113.9                      | 10.128.0.0
          10.127.255.255    | 203.0.113.9                      | 203.0.113.9
          10.0.0.1          | 203.0.113.8, 203.0.113.9         | 203.0.113.9
          10.0.0.1          | 203.0.113.8;203.0.113.9          | 203.0.113.9
          10.0.0.1          | 10.0.0.7, 203.0.113.9, 192.0.2.1 | 203.0.113.9
          10.0.0.1          | 203.0.113.9:51000                | 203.0.113.9
          10.0.0.1          | ::ffff:203.0.113.9               | 203.0.113.9
          10.0.0.1          | ''                               | 10.0.0.1
          10.0.0.1          | 203.0.113.9, unknown             | 10.0.0.1
          10.0.0.1          | localhost                        | 10.0.0.1
          10.0.0.1          | 1:2:3                            | 10.0.0.1
          fd00::1           | [2001:db8:0:1::5]:443            | 20010db800000001
          fd00::1           | 2001:DB8:0:1:ffff::              | 20010db800000001
          fd00::2           | 203.0.113.9                      | fd00000000000000
          2001:db8:0:2:1::1 | ''                               | 20010db800000002
          """)
  void onlyWhatANamedProxyWroteIsBelieved(String peer, String header, String counted)
      throws IOException {
    assertThat(
            ClientAddresses.keyOf(
                addresses.clientOf(
                    InetAddress.getAllByName(peer)[0], List.of(header.split(";", -1)))))
        .isEqualTo(counted);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "localhost", "10.0.0", "10.0.0.256", "10.0.0.0/33", "::/129", "::/"})
  void aProxyThatIsNoNetworkIsNamed(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Network.parse(text))
        .withMessageContaining('"' + text + '"');
  }

  @Test
  void ofManyAddressesTheQuietAreForgottenAndTheLoudAreNot() {
    PlayerRates rates = new PlayerRates(1);
    IntStream.range(0, 5).forEach(i -> rates.allows("quiet", 0));
    IntStream.range(0, 5).forEach(i -> rates.allows("loud", 0));
    assertThat(IntStream.range(0, 60_000))
        .allMatch(i -> rates.allows("address" + i, 0) && !rates.allows("loud", 0));
    assertThat(rates.allows("quiet", 0)).isTrue();
  }
}
