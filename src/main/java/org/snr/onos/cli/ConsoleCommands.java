package org.snr.onos.cli;

import java.util.ArrayList;
import java.util.List;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Puts the commands into the console while the app runs. One that changes something is listed in features.xml too. */
@Component(immediate = true)
public class ConsoleCommands {
    private final List<SnrCommand> commands = new ArrayList<>();

    @Reference
    protected SessionFactory console;

    @Activate
    protected void activate() {
        commands.addAll(PlacementCommands.all());
        commands.addAll(PlannerCommands.all());
        commands.add(SpanEdgeCommand.create());
        commands.add(OverlayCommand.create());
        commands.forEach(console.getRegistry()::register);
    }

    @Deactivate
    protected void deactivate() {
        commands.forEach(console.getRegistry()::unregister);
    }
}
