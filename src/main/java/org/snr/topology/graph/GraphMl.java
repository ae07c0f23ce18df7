package org.snr.topology.graph;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.snr.input.InputFile;
import org.snr.input.InputLimit;
import org.snr.network.BadInputException;
import org.snr.topology.draft.LinkAttributes;
import org.snr.topology.draft.LinkDraft;
import org.snr.topology.draft.NetworkBuilder;
import org.snr.topology.field.Numerals;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads GraphML as a stream. Attributes are known by their names, since key ids differ from file to file. */
public final class GraphMl extends DefaultHandler {
    private final InputFile source;
    private final NetworkBuilder builder;
    private final Map<String, String> keyNames = new HashMap<>();
    /** By the kind of element that they are for. */
    private final Map<String, Map<String, String>> defaults = new HashMap<>();

    private final Map<String, String> graph = new HashMap<>();
    private final StringBuilder text = new StringBuilder();
    private Map<String, String> current = graph;
    private Locator locator;
    private String key;
    private String keyFor;
    private String id;
    private String from;
    private String to;
    private int depth;
    private int graphs;
    /** How many graphs are open. One inside another is a group in a drawing, and the node that holds it is none. */
    private int openGraphs;

    private boolean isGroup;
    private boolean inLabel;
    /** Whether the line has an arrowhead at its source and at its target; null unless it is drawn. */
    private boolean[] arrows;

    private GraphMl(InputFile source, NetworkBuilder builder) {
        this.source = source;
        this.builder = builder;
    }

    public static void read(InputFile source, NetworkBuilder builder) {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true);
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            factory.newSAXParser().parse(new ByteArrayInputStream(source.bytes()), new GraphMl(source, builder));
        } catch (SAXException | IOException e) {
            source.at(e instanceof SAXParseException ? ((SAXParseException) e).getLineNumber() : 0);
            throw new BadInputException("bad XML: " + e.getMessage(), e);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void setDocumentLocator(Locator given) {
        locator = given;
    }

    @Override
    public void skippedEntity(String name) {
        source.at(locator.getLineNumber());
        throw new BadInputException("the entity " + name + " is outside the file, and is never loaded");
    }

    @Override
    public void startElement(String namespace, String element, String qualified, Attributes attributes) {
        InputLimit.NESTING.check(++depth);
        // yEd puts a label's text before the elements that say where to draw it.
        if (!inLabel) {
            text.setLength(0);
        }
        inLabel |= element.equals("NodeLabel") || element.equals("EdgeLabel");
        if (depth == 1 && !element.equals("graphml")) {
            throw new BadInputException("this XML is " + element + ", not graphml");
        }
        switch (element) {
            case "key":
                key = attributes.getValue("id");
                keyFor = attributes.getValue("for") == null ? "all" : attributes.getValue("for");
                // yEd's keys for drawing have no name; a key that is written by hand may have only an id.
                boolean named = attributes.getValue("attr.name") != null || attributes.getValue("yfiles.type") != null;
                keyNames.put(key, named ? attributes.getValue("attr.name") : key);
                InputLimit.ATTRIBUTES.check(keyNames.size());
                break;
            case "data":
                key = attributes.getValue("key");
                break;
            case "hyperedge":
                source.at(locator.getLineNumber());
                throw new BadInputException("a hyperedge cannot be read; draw it as a node with a link to each end");
            case "graph":
                source.at(locator.getLineNumber());
                if (openGraphs++ > 0) {
                    break;
                } else if (++graphs > 1) {
                    throw new BadInputException("only one graph can be read");
                }
                builder.directed("directed".equals(attributes.getValue("edgedefault")));
                break;
            case "Arrows":
                arrows = new boolean[] {
                    !"none".equals(attributes.getValue("source")), !"none".equals(attributes.getValue("target"))
                };
                break;
            case "node":
            case "edge":
                source.at(locator.getLineNumber());
                id = attributes.getValue("id");
                isGroup = attributes.getValue("yfiles.foldertype") != null;
                arrows = null;
                from = attributes.getValue("source");
                to = attributes.getValue("target");
                current = new LinkedHashMap<>(defaults.getOrDefault("all", Map.of()));
                current.putAll(defaults.getOrDefault(element, Map.of()));
                if (attributes.getValue("directed") != null) {
                    current.put("directed", attributes.getValue("directed"));
                }
                break;
            default:
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) {
        text.append(characters, start, length);
    }

    @Override
    public void endElement(String namespace, String element, String qualified) {
        depth--;
        String name = keyNames.getOrDefault(key, key);
        if (element.equals("default") && name != null) {
            defaults.computeIfAbsent(keyFor, kind -> new LinkedHashMap<>())
                    .put(name, text.toString().strip());
        } else if (element.equals("data") && name != null) {
            current.put(name, text.toString().strip());
            InputLimit.ATTRIBUTES.check(current.size());
        } else if (element.equals("NodeLabel") || element.equals("EdgeLabel")) {
            inLabel = false;
            current.merge("label", text.toString().strip(), (first, later) -> first.isEmpty() ? later : first);
        } else if (element.equals("node")) {
            if (LinkAttributes.isFromZoo(graph)) {
                // It made its GraphML from GML, and left GML's escapes in.
                current.replaceAll((attribute, value) -> Gml.unescape(value));
            }
            if (!isGroup) {
                builder.node(id, current);
            }
            current = graph;
        } else if (element.equals("edge")) {
            LinkDraft link = builder.link(from, to, current, Numerals.POINT);
            link.id = id;
            if (arrows != null) {
                link.drawnWith(arrows[0], arrows[1]);
            }
            current = graph;
        } else if (element.equals("graph") && --openGraphs > 0) {
            isGroup = true;
            current = new HashMap<>();
        } else if (element.equals("graphml")) {
            builder.describe(graph);
            builder.sortLinks();
        }
    }
}
