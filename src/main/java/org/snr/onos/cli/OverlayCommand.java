package org.snr.onos.cli;

import java.util.List;
import org.snr.network.BadInputException;
import org.snr.onos.ui.OverlayService;
import org.snr.view.Usage;

/** GUI2 gives an app no button, so the console switches the overlay. */
final class OverlayCommand {
    private OverlayCommand() {}

    static SnrCommand create() {
        return new SnrCommand(
                "snr-overlay",
                "[NAME]",
                "Show one placement, or all, on the topology view of ONOS's GUI",
                List.of(Usage.flag("off", "Clear the overlay")),
                OverlayCommand::run);
    }

    private static void run(Call call) {
        String name = call.nameIfAny();
        OverlayService overlay = OverlayService.require();
        if (!call.has("off")) {
            overlay.show(name);
        } else if (name == null) {
            overlay.hide();
        } else {
            throw new BadInputException("--off clears the whole overlay, and takes no name");
        }
        call.answer(overlay.choice()::toJson, () -> List.of(overlay.choice().toString()));
    }
}
