package org.snr.topology.table;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.network.Criterion;
import org.snr.network.Value;
import org.snr.topology.draft.LinkDraft;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.draft.PairRules;
import org.snr.topology.draft.Shape;

/** Reads the tables of a Markdown page as one network, since providers split a large matrix over several. */
public final class MarkdownPage {
    private final InputFile source;
    private final List<String> lines;
    private final List<List<Grid>> tables = new ArrayList<>();
    private final List<List<Grid>> codeBlocks = new ArrayList<>();
    private final StringBuilder prose = new StringBuilder();
    private String heading = "";
    private String paragraph = "";

    private MarkdownPage(InputFile source, String text) {
        this.source = source;
        lines = text.lines().collect(Collectors.toList());
        Parser parser = Parser.builder()
                .extensions(List.of(TablesExtension.create()))
                .includeSourceSpans(IncludeSourceSpans.BLOCKS)
                .build();
        collect(parser.parse(text), 1);
    }

    public static void read(InputFile source, NetworkBuilder builder) {
        InputLimit.MARKDOWN_MEGABYTES.check(InputFile.megabytes(source.bytes().length));
        String text = new String(source.bytes(), StandardCharsets.UTF_8).replace("\ufeff", "");
        MarkdownPage page = new MarkdownPage(source, text);
        // A page may repeat its tables as CSV in a block of code.
        if (!page.read(page.tables, builder) && !page.read(page.codeBlocks, builder)) {
            // People type tables that Markdown does not accept, such as one without a line of dashes.
            Tables.read(source, text.replace("**", "").getBytes(StandardCharsets.UTF_8), builder);
        }
    }

    private void collect(Node parent, int depth) {
        InputLimit.NESTING.check(depth);
        for (Node block : children(parent)) {
            if (block instanceof TableBlock) {
                List<Grid.Row> rows = new ArrayList<>();
                children(block).forEach(part -> children(part).forEach(row -> rows.add(row(row))));
                tables.add(List.of(new Grid(rows::stream, '|', heading + " " + paragraph)));
                paragraph = "";
            } else if (block instanceof FencedCodeBlock) {
                byte[] code = ((FencedCodeBlock) block).getLiteral().getBytes(StandardCharsets.UTF_8);
                codeBlocks.add(Grid.cuts(code, line(block), heading + " " + paragraph));
            } else if (block instanceof org.commonmark.node.Heading) {
                heading = text(block, 1);
                paragraph = "";
                prose.append(heading).append('\n');
            } else if (block instanceof org.commonmark.node.Paragraph) {
                // Only the last sentence can be a caption; the others may speak of anything.
                paragraph = text(block, 1).replaceFirst("(?s).*\\.\\s+(?=\\S)", "");
                prose.append(text(block, 1)).append('\n');
            } else {
                collect(block, depth + 1);
            }
        }
    }

    private Grid.Row row(Node row) {
        List<String> cells = new ArrayList<>();
        children(row).forEach(cell -> cells.add(text(cell, 1)));
        // Markdown drops the cells past its header's last, which must not go unnoticed.
        String[] written =
                lines.get(line(row) - 1).replaceFirst("^[\\s>]*\\|", "").split("(?<!\\\\)\\|");
        cells.addAll(Arrays.asList(written).subList(Math.min(cells.size(), written.length), written.length));
        return new Grid.Row(line(row), cells, false);
    }

    private static int line(Node node) {
        return node.getSourceSpans().get(0).getLineIndex() + 1;
    }

    private static List<Node> children(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            children.add(child);
        }
        return children;
    }

    /** What a reader sees, without emphasis, links' addresses, or footnote marks that would pass for digits. */
    private static String text(Node parent, int depth) {
        InputLimit.NESTING.check(depth);
        StringBuilder text = new StringBuilder();
        boolean raised = false;
        for (Node node : children(parent)) {
            if (node instanceof HtmlInline) {
                String tag = ((HtmlInline) node).getLiteral().toLowerCase(Locale.ROOT);
                raised = tag.startsWith("<sup") || raised && !tag.startsWith("</sup");
                text.append(tag.startsWith("<br") ? " " : "");
            } else if (node instanceof SoftLineBreak) {
                text.append(' ');
            } else if (!raised && node instanceof Text) {
                text.append(((Text) node).getLiteral());
            } else if (!raised) {
                text.append(node instanceof Code ? ((Code) node).getLiteral() : text(node, depth + 1));
            }
        }
        return text.toString().replaceAll("\\[\\^\\w+]", "").replaceAll(" +", " ");
    }

    /** False if none of the tables holds links. */
    private boolean read(List<List<Grid>> candidates, NetworkBuilder builder) {
        Map<List<String>, Map<Criterion, Value>> known = new HashMap<>();
        List<String> passedOver = new ArrayList<>();
        for (List<Grid> table : candidates) {
            List<Grid.Row> top = table.get(0).top(1);
            int line = top.isEmpty() ? 0 : top.get(0).line;
            int before = builder.links().size();
            Shape shape = builder.shape();
            if (!readTable(table, candidates.size() > 1, builder)) {
                passedOver.add(String.valueOf(line));
                continue;
            }
            List<LinkDraft> added =
                    builder.links().subList(before, builder.links().size());
            long differing = added.stream()
                    .filter(link -> !known.getOrDefault(List.of(link.from, link.to), link.values)
                            .equals(link.values))
                    .count();
            source.at(line);
            if (2 * differing > added.size()) {
                throw new BadInputException(
                        "this table has other values for the pairs of a table above; keep only the one to plan with");
            } else if (before > 0 && shape != builder.shape()) {
                throw new BadInputException("the page has both a matrix and a list of links; keep one of them");
            }
            added.forEach(link -> known.put(List.of(link.from, link.to), link.values));
        }
        boolean found = passedOver.size() < candidates.size();
        if (found && !passedOver.isEmpty()) {
            source.note("tables without latencies are not used: see line " + PairRules.some(passedOver));
        }
        return found;
    }

    private boolean readTable(List<Grid> table, boolean oneOfSeveral, NetworkBuilder builder) {
        try {
            return Tables.read(source, table, prose.toString(), builder);
        } catch (Matrix.OtherTable e) {
            if (oneOfSeveral) {
                source.note("the table on line " + table.get(0).top(1).get(0).line + " is not used: " + e.getMessage());
                return false;
            }
            throw e;
        }
    }
}
