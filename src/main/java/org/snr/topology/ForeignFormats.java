package org.snr.topology;

import java.util.regex.Pattern;
import org.snr.network.BadInputException;

/** Formats that people have and SNR does not read, each refused by its name and with what to export instead. */
final class ForeignFormats {
    private static final String AS_LIST = "write its links as CSV with the columns source,target,delay_ms";
    private static final String AS_GRAPHML = "export it as GraphML";
    /** A pattern for the start of the file, the format, and the way out. */
    private static final String[][] TEXTS = {
        {
            "(?m)^\\s*(strict\\s+)?(di)?graph(\\s+(\\w+|\"[^\"\n]*\"))?\\s*\\{",
            "Graphviz's DOT",
            "convert it to GML with Graphviz's gv2gml"
        },
        {
            "\\?SNDlib|(?m)^NODES \\(|sndlib\\.zib\\.de/network",
            "SNDlib's format",
            "use TopoHub's JSON of it, or " + AS_LIST
        },
        {"<gexf", "Gephi's GEXF", AS_GRAPHML},
        {"<mxfile|<mxGraphModel", "a draw.io diagram", AS_LIST},
        {"<Workbook", "a workbook", "save the sheet as CSV"},
        {"(?i)<html|<!doctype html|<table", "HTML", "paste its table into a spreadsheet, and save that as CSV"},
        {"(?im)^\\*vertices\\s+\\d", "Pajek's format", AS_GRAPHML},
        {"(?m)^Topology: \\(", "BRITE's format", AS_LIST},
        {"(?m)^(from|import) mininet", "a Mininet script", AS_LIST},
        {"(?m)^NODES \\d+\\s+label x y", "REPETITA's format", AS_LIST},
        {"(?m)^\\S+ \\S+ \\{('|})", "NetworkX's edge list with dictionaries", "save the graph with write_graphml"},
        {"(?m)^\\s*(nodes|links|edges|topology):\\s*$", "YAML", "convert it to node-link JSON, or " + AS_LIST},
    };

    private ForeignFormats() {}

    /** @param opening the file's first bytes, one a character */
    static void refuseBinary(String name, String opening) {
        boolean zipped = opening.startsWith("PK\3\4");
        if (opening.startsWith("\u00d0\u00cf\u0011\u00e0") || zipped && !name.matches(".*\\.(zip|gephi|graphmlz)")) {
            throw refusal("a workbook", "save the sheet as CSV");
        } else if (name.endsWith(".gephi")) {
            throw refusal("a Gephi project", AS_GRAPHML);
        } else if (zipped || opening.startsWith("\u001f\u008b") || opening.startsWith("\u00fd7zXZ")) {
            throw refusal("an archive", "unpack it");
        } else if (opening.startsWith("%PDF")) {
            throw refusal("a PDF", "paste its table into a spreadsheet, and save that as CSV");
        } else if (opening.startsWith("PAR1")) {
            throw refusal("Parquet", "export it as CSV");
        }
    }

    /** For a file that could not be read: if it is in another format, that is the cause to name. */
    static void refuseText(String opening) {
        for (String[] format : TEXTS) {
            if (Pattern.compile(format[0]).matcher(opening).find()) {
                throw refusal(format[1], format[2]);
            }
        }
    }

    private static BadInputException refusal(String format, String wayOut) {
        return new BadInputException("this is " + format + ", which snr does not read; " + wayOut);
    }
}
