package org.snr.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlStatementTest {
    private static final String SCRIPT = """
            -- It's a comment; with a quote.
            SET 'a;b' = 'it''s -- no comment'; /* nor; this 🙂 */ USE `x;y`;;

            INSERT INTO t /*+ OPTIONS('k' = 'v') */
              SELECT 1 -- the last has no semicolon""";

    private static List<String> read(String script) {
        return SqlStatement.split(script).stream()
                .map(statement -> statement.line + " " + statement.text.strip().replaceAll("\\s+", " "))
                .toList();
    }

    @Test
    void endsStatementsOnlyOutsideQuotesAndComments() {
        assertThat(read(SCRIPT))
                .containsExactly(
                        "2 SET 'a;b' = 'it''s -- no comment'",
                        "2 USE `x;y`",
                        "4 INSERT INTO t /*+ OPTIONS('k' = 'v') */ SELECT 1");
    }

    @Test
    void readsAScriptAsWindowsSavesIt() {
        assertThat(read("\uFEFF" + SCRIPT.replace("\n", "\r\n") + "\r\n")).isEqualTo(read(SCRIPT));
    }

    @Test
    void leavesEachWordOnItsLineAndColumn() {
        assertThat(SqlStatement.split("USE a;\n\n /**/ USE b").get(1).text).isEqualTo("\n\n      USE b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EXECUTE STATEMENT SET BEGIN\nINSERT a;\nINSERT b;\nEND;",
                "begin statement set;\nINSERT a;\nINSERT b;\nend",
                "\nEXECUTE INSERT a;\nINSERT b;"
            })
    void takesTheInsertsOutOfAStatementSet(String script) {
        assertThat(read(script)).containsExactly("2 INSERT a", "3 INSERT b");
    }

    @Test
    void namesTheLineOfWhatIsNeverClosed() {
        assertThatThrownBy(() -> read("USE a;\nSET 'k' = 'secret;\n"))
                .hasMessageStartingWith("line 2: a quote is never closed")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> read("\n\n/* USE a;")).hasMessage("line 3: a comment is never closed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'password' = 'hunter2'",
                "'properties.sasl.jaas.config'\n='Login required username=\"u\" password=\"hunter2\";'",
                "'fs.s3a.access.key' 'hunter2'",
                "'password' = hunter2",
                "'url' = 'jdbc:postgresql://db/x?user=u&password=hunter2&ssl=true'",
                "'url' = 'mongodb://u:hunter2@db/x'"
            })
    void hidesASecretWhereverFlinkQuotesIt(String option) {
        SqlErrors errors = new SqlErrors(SqlStatement.split("CREATE TABLE t (token STRING) WITH (" + option + ")"));

        assertThat(errors.explain(new IllegalStateException("no STRING like hunter2"), 7))
                .hasMessage("line 7: no STRING like ***")
                .hasNoCause();
    }
}
