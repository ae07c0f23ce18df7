package org.snr.job;

import java.util.List;
import org.snr.network.BadInputException;

/** A site at which the results of some operators must arrive. */
public final class DataSink {
    private final String name;
    private final String site;
    private final List<Stream> inputs;

    /** @param site an id or a unique label */
    public DataSink(String name, String site, List<Stream> inputs) {
        if (inputs.isEmpty()) {
            throw new BadInputException("sink " + name + " has no inputs; name the operators whose results it takes");
        }
        this.name = name;
        this.site = site;
        this.inputs = List.copyOf(inputs);
    }

    public String name() {
        return name;
    }

    public String site() {
        return site;
    }

    public List<Stream> inputs() {
        return inputs;
    }
}
