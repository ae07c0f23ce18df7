package org.snr.flink;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.GenericInMemoryCatalog;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.Operation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.operations.ddl.CreateTableOperation;
import org.apache.flink.util.ExceptionUtils;

/** Runs a script, with all of its inserts as one job. */
final class SqlJob {
    private static final String WORD = "(?:'((?:[^']++|'')*+)'|([^\\s='][^=]*?))";
    private static final Pattern SET = Pattern.compile("(?is)\\s*SET\\s+" + WORD + "\\s*=\\s*" + WORD);

    private final List<SqlStatement> statements;
    private final SqlErrors errors;
    private final List<ModifyOperation> inserts = new ArrayList<>();
    private final List<String> sinkTables = new ArrayList<>();
    private final Map<String, Integer> lineOfTable = new HashMap<>();

    SqlJob(String script) {
        statements = SqlStatement.split(script);
        errors = new SqlErrors(statements);
    }

    /** The table of each insert, once the script has been read. */
    List<String> sinkTables() {
        return sinkTables;
    }

    void execute() {
        int line = 1;
        int firstInsert = 0;
        try {
            TableEnvironmentInternal tables =
                    (TableEnvironmentInternal) TableEnvironment.create(EnvironmentSettings.newInstance()
                            .withConfiguration(settings())
                            .build());
            for (SqlStatement statement : statements) {
                line = statement.line;
                if (statement.startsWith("INSERT")) {
                    firstInsert = inserts.isEmpty() ? line : firstInsert;
                    SinkModifyOperation insert = (SinkModifyOperation) parse(tables, statement);
                    inserts.add(insert);
                    sinkTables.add(
                            insert.getContextResolvedTable().getIdentifier().getObjectName());
                } else if (!statement.startsWith("SET")) {
                    declare(tables, statement);
                }
            }
            if (inserts.isEmpty()) {
                throw new JobRefusal("the script has no INSERT, so there is no job to run");
            }
            line = -firstInsert;
            tables.executeInternal(inserts);
        } catch (RuntimeException e) {
            throw ExceptionUtils.findThrowable(e, JobRefusal.class).orElse(errors.explain(e, blame(e, line)));
        }
    }

    /** Flink finds a table's wrong options only when it plans the inserts, which a negative line stands for. */
    private int blame(RuntimeException failure, int line) {
        Matcher table = Pattern.compile(" table '([^']*)'").matcher(String.valueOf(failure.getMessage()));
        return line < 0 && table.find() ? lineOfTable.getOrDefault(table.group(1), -line) : Math.abs(line);
    }

    private Configuration settings() {
        Configuration settings = new Configuration();
        boolean inserted = false;
        for (SqlStatement statement : statements) {
            inserted |= statement.startsWith("INSERT");
            if (statement.startsWith("SET")) {
                Matcher set = SET.matcher(statement.text);
                if (!set.matches()) {
                    throw statement.refusal("write SET 'key' = 'value';");
                } else if (inserted) {
                    throw statement.refusal("all inserts run as one job with one set of settings, so put every SET"
                            + " before the first INSERT");
                }
                settings.setString(word(set, 1), word(set, 3));
            }
        }
        // The launcher must return once the job is submitted.
        return settings.set(TableConfigOptions.TABLE_DML_SYNC, false);
    }

    private static String word(Matcher set, int group) {
        return set.group(group) == null
                ? set.group(group + 1)
                : set.group(group).replace("''", "'");
    }

    private static Operation parse(TableEnvironmentInternal tables, SqlStatement statement) {
        return tables.getParser().parse(statement.text).get(0);
    }

    private void declare(TableEnvironmentInternal tables, SqlStatement statement) {
        if (statement.startsWith("ADD JAR|CREATE [^']* USING JAR")) {
            throw statement.refusal("a script cannot bring jars; name each with --job-lib");
        }
        Operation operation = parse(tables, statement);
        if (operation instanceof ModifyOperation || !statement.startsWith("CREATE|ALTER|DROP|USE|LOAD|UNLOAD")) {
            throw statement.refusal("a job's script may only declare things, SET options and INSERT INTO tables");
        }
        if (!statement.startsWith("(CREATE|DROP) TEMPORARY|CREATE CATALOG|USE|LOAD|UNLOAD")
                && hasLastingCatalog(tables)) {
            throw statement.refusal("the script is read anew for each plan and each restart, so it must not change a"
                    + " catalog that lasts; make this TEMPORARY, or run it once by itself");
        }
        if (operation instanceof CreateTableOperation) {
            lineOfTable.put(
                    ((CreateTableOperation) operation).getTableIdentifier().asSummaryString(), statement.line);
        }
        tables.executeInternal(operation);
    }

    private static boolean hasLastingCatalog(TableEnvironment tables) {
        return Arrays.stream(tables.listCatalogs())
                .anyMatch(name -> tables.getCatalog(name).orElseThrow().getClass() != GenericInMemoryCatalog.class);
    }
}
