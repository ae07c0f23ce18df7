"""What the prompt and the line protocol can ask of a running lab. Each public method is one command."""

import json
import math
import re
import threading
from dataclasses import asdict
from pathlib import Path

from .lab import Lab
from .namespaces import LOOPBACK, Network, relay
from .plan import CONTROLLER_IP
from .system import Json, LabError, Outcome, execute, run, spawn, within


class Commands:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._wan = lab.wan
        self._changing = threading.Lock()

    def describe(self) -> Json:
        lab = self._lab
        return {
            "address": lab.address,
            "controller_ip": CONTROLLER_IP,
            "web_port": lab.web_port,
            "console_port": lab.console_port,
            "user": lab.onos.user,
            "password": lab.onos.password,
            "nodes": [
                {
                    "id": node.id,
                    "label": node.label,
                    "switch": node.switch,
                    "device": node.device,
                    "host": node.host and asdict(node.host),
                    "gateway": node.gateway and asdict(node.gateway),
                }
                for node in lab.plan.nodes
            ],
            "links": [
                {
                    "key": link.key,
                    "source": link.source.id,
                    "target": link.target.id,
                    "delay_ms": link.emulated("delay_ms"),
                    "bandwidth_mbps": link.emulated("bandwidth_mbps"),
                }
                for link in lab.plan.links
            ],
        }

    def run(self, argv: list[str], on: str | None = None, text: str = "", seconds: float = 120) -> Outcome:
        """Runs a program on a Mininet node, or beside the controller."""
        return execute([*self._prefix(on), *argv], text, seconds)

    def spawn(self, argv: list[str], log: str, on: str | None = None) -> int:
        """Starts a program that lives until it is killed or the lab ends. Returns its id, which is also its group's."""
        process = spawn([*self._prefix(on), *argv], Path(log))
        threading.Thread(target=process.wait, daemon=True).start()
        return process.pid

    def console(self, command: str, seconds: float = 120) -> Outcome:
        return self._lab.onos.console(command, seconds)

    def install(self, archive: str) -> None:
        self._lab.install(Path(archive))

    def settle(self) -> None:
        self._lab.settle()

    def link(self, source: str, target: str, state: str) -> None:
        if state not in ("up", "down"):
            raise LabError(f"a link is up or down, not {state}")
        for cable, _ in self._wan.lanes(source, target):
            cable.set_state(state)

    def loss(self, source: str, target: str, percent: float) -> None:
        """Drops a share of the packets in one direction, with the ports up."""
        self._shape(source, target, "loss_percent", percent, 100)

    def delay(self, source: str, target: str, ms: float) -> None:
        """Changes one direction's real delay, and leaves ONOS's configuration as it is."""
        self._shape(source, target, "delay_ms", ms, 60_000)

    def switch(self, node: str, action: str) -> None:
        with self._changing:
            self._wan.switch(node).change(action)

    def move(self, site: str, node: str) -> None:
        """Plugs a site's host into another switch, and waits until ONOS has seen it there."""
        host = self._lab.plan.site(site)
        if self._lab.plan.node(site).home.router:
            raise LabError(f"{site} is behind a router, and only a host on a switch can move")
        with self._changing:
            port = self._wan.move(host, self._wan.switch(node))
        self._lab.locate([host], {"elementId": self._lab.plan.node(node).device, "port": str(port)})

    def counters(self) -> dict[str, dict[str, int]]:
        """The packets and bytes that each link's source port has sent, by the link's key."""
        sent = {
            port["ifname"]: port["stats64"]["tx"]
            for switch in self._wan.net.switches
            for port in json.loads(run(*within(switch.pid), "ip", "-json", "-statistics", "link"))
        }
        return {
            link.key: {unit: sent[f"{link.source.switch}-eth{link.source_port}"][unit] for unit in ("packets", "bytes")}
            for link in self._lab.plan.links
        }

    def flows(self, node: str) -> list[str]:
        """The rules that a switch itself holds."""
        return re.findall(r"cookie=.*", self._wan.switch(node).dpctl("dump-flows"))

    def controller(self, action: str) -> None:
        """Kills ONOS with SIGKILL, or starts it again on the state that it left."""
        if action not in ("kill", "start"):
            raise LabError(f"the controller can be told kill or start, not {action}")
        if action == "kill":
            self._lab.server.kill()
        else:
            self._lab.server.start()
            self._lab.server.wait_until_ready()

    def expose(self, site: str, port: int) -> int:
        """Opens a port of 127.0.0.1 outside the lab that leads to a port on a site's address, and returns it."""
        host = self._lab.plan.site(site)
        return relay(self._lab.outside.listen(LOOPBACK, 0), Network(self._wan.net[host.name].pid), host.ip, port)

    def reach(self, port: int) -> int:
        """Opens a port of the controller's 127.0.0.1 that leads to one outside the lab, and returns it."""
        return relay(self._lab.inside.listen(LOOPBACK, 0), self._lab.outside, LOOPBACK, port)

    def _prefix(self, on: str | None) -> list[str]:
        if on is not None and on not in self._wan.net:
            raise LabError(f"{on} is not a Mininet node, such as h1 or s1")
        return within(self._wan.net[on].pid) if on else []

    def _shape(self, source: str, target: str, field: str, value: float, most: float) -> None:
        if math.isnan(value) or not 0 <= value <= most:
            raise LabError(f"{value:g} is not between 0 and {most}")
        with self._changing:
            for cable, lane in self._wan.lanes(source, target):
                setattr(lane, field, value)
                cable.apply()
