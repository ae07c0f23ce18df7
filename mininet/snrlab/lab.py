"""A network and a controller, brought up together."""

import json
import os
import secrets
from argparse import Namespace
from pathlib import Path

from .namespaces import LOOPBACK, Network, relay
from .onos import CONSOLE_PORT, WEB_PORT, Onos
from .plan import CONTROLLER_IP, Plan, Station
from .server import Server
from .switch import OPENFLOW_PORT
from .system import SCRATCH, Json, LabError, say, wait_for
from .wan import Wan, prepare_namespace

_SITES = "v1/network/configuration/apps/org.snr/sites"


class Lab:
    """Made inside the lab's namespaces. `outside` is the network that the user's own programs are in."""

    wan: Wan

    def __init__(self, plan: Plan, options: Namespace, outside: Network) -> None:
        self.plan = plan
        self.outside = outside
        self.inside = Network()
        self.logs: Path = options.logs or SCRATCH
        self._options = options
        self._server: Server | None = None
        self._visiting = False
        prepare_namespace(plan)
        # Whoever can log in to the console can run programs as root, so the default password will not do.
        password = "rocks" if options.controller else secrets.token_hex(8)
        self.onos = Onos(os.environ.get("ONOS_WEB_USER", "onos"), os.environ.get("ONOS_WEB_PASS", password))
        if options.controller:
            self.address = options.controller
            self.web_port = options.web_port or WEB_PORT
            self.console_port = options.console_port or CONSOLE_PORT
            relay(self.inside.listen(LOOPBACK, WEB_PORT), outside, self.address, self.web_port)
            relay(self.inside.listen(LOOPBACK, CONSOLE_PORT), outside, self.address, self.console_port)
            relay(self.inside.listen(CONTROLLER_IP, OPENFLOW_PORT), outside, self.address, options.openflow_port)
        else:
            self.address = LOOPBACK
            self.web_port = relay(outside.listen(LOOPBACK, options.web_port), self.inside, LOOPBACK, WEB_PORT)
            self.console_port = relay(
                outside.listen(LOOPBACK, options.console_port), self.inside, LOOPBACK, CONSOLE_PORT
            )
            self._server = Server(options, self.onos, self.logs)
        self._openflow_port = OPENFLOW_PORT
        if options.control_delay:
            listener = self.inside.listen(CONTROLLER_IP, 0)
            self._openflow_port = relay(listener, self.inside, CONTROLLER_IP, OPENFLOW_PORT, options.control_delay)

    @property
    def owns_controller(self) -> bool:
        return self._server is not None

    @property
    def server(self) -> Server:
        if not self._server:
            raise LabError("the lab does not stop or start a controller that it does not run")
        return self._server

    def start(self) -> None:
        if self._server:
            say("Starting ONOS")
            self._server.start()
        else:
            self._visit()
        say(f"Building {len(self.plan.nodes)} switches and {len(self.plan.cables)} links")
        self.wan = Wan(self.plan, self.logs)
        if self._server:
            self._server.wait_until_ready()
        for switch in self.wan.net.switches:
            switch.connect(self._openflow_port)
        if self._options.app:
            say(f"Installing {self._options.app}")
            self.install(self._options.app)
        say("Waiting for ONOS to discover the network")
        # Configuring a link that ONOS has not found yet would make it believe in one.
        self.settle()
        configuration = self.plan.configuration(self._options.link_config, self._options.site_config)
        self.onos.call("POST", "v1/network/configuration", json.dumps(configuration).encode())

    def install(self, archive: Path) -> None:
        self.onos.install(archive)
        if self._server:
            self._server.wait_until_ready(app=True)
        else:
            wait_for("the app to load (ONOS's log may say why)", lambda: not self.onos.fault(app=True))

    def settle(self) -> None:
        """Waits until ONOS knows every link and host of the plan."""

        def knows_links() -> bool:
            found = {
                "{src[device]}/{src[port]}-{dst[device]}/{dst[port]}".format(**link)
                for link in self.onos.call("GET", "v1/links")["links"]
                if link["state"] == "ACTIVE"
            }
            return all(link.key in found for link in self.plan.links)

        wait_for("ONOS to discover every link (is its openflow app active?)", knows_links)
        self.locate([station for node in self.plan.nodes for station in node.attached])

    def locate(self, stations: list[Station], place: Json | None = None) -> None:
        """Has hosts announce themselves until ONOS knows their addresses, and that they are at `place` if given."""

        def known() -> bool:
            seen = {
                host["mac"].lower()
                for host in self.onos.call("GET", "v1/hosts")["hosts"]
                if host["ipAddresses"] and (place in host["locations"] if place else host["locations"])
            }
            missing = [station for station in stations if station.mac not in seen]
            for station in missing:
                self.wan.announce(station)
            return not missing

        wait_for("ONOS to discover the hosts", known)

    def close(self) -> None:
        """Takes back what the lab told a controller that outlives it."""
        if not self._visiting:
            return
        for switch in self.wan.net.switches if hasattr(self, "wan") else []:
            switch.change("stop")
        devices = {node.device for node in self.plan.nodes}

        def removed() -> bool:
            # ONOS drops a removal that meets a change of master, as it may just after the switch has disconnected.
            left = {device: available for device, available in self._devices().items() if device in devices}
            for device in (device for device, available in left.items() if not available):
                self.onos.request("DELETE", f"v1/devices/{device}")
            return not left

        wait_for("ONOS to remove the lab's devices", removed)
        paths = [_SITES] if self._options.site_config else []
        paths += [f"v1/network/configuration/links/{link.key.replace('/', '%2F')}" for link in self.plan.links]
        for node in self.plan.nodes:
            paths += [f"v1/hosts/{station.mac}/{station.vlan}" for station in node.attached]
            paths.append(f"v1/network/configuration/devices/{node.device}")
        for path in paths:
            self.onos.request("DELETE", path)

    def _visit(self) -> None:
        """Refuses a running controller where the lab would overwrite somebody's configuration."""
        taken = {*self._devices(), *self.onos.call("GET", "v1/network/configuration/devices")}
        if clash := next((node.device for node in self.plan.nodes if node.device in taken), None):
            raise LabError(f"the controller already has a device {clash}: remove it, or use another controller")
        if self._options.site_config and self.onos.answers(_SITES):
            raise LabError("the controller already has sites, which the lab would replace: use --no-site-config")
        self._visiting = True

    def _devices(self) -> dict[str, bool]:
        """Whether each device that ONOS knows is available."""
        return {device["id"]: device["available"] for device in self.onos.call("GET", "v1/devices")["devices"]}
