"""Open vSwitch in user space, with daemons of its own for each switch.

One daemon for all would visit every port of the network for each packet at each hop, and no switch could fail alone.
"""

import signal
import subprocess
from pathlib import Path

from mininet.node import Switch

from .plan import CONTROLLER_IP
from .system import SCRATCH, LabError, listening, run, spawn, wait_for, within

OPENFLOW_PORT = 6653
_RUN = "/run/openvswitch"


class OwnSwitch(Switch):  # type: ignore[misc]
    """A switch in its own namespaces, where the ovs-* tools find it at their default paths."""

    def __init__(self, name: str, dpid: str, logs: Path, **_: object) -> None:
        super().__init__(name, dpid=dpid, inNamespace=True, privateDirs=[(_RUN, f"{SCRATCH}/%(name)s")])
        self._log = logs / f"{name}.log"
        self._daemon: subprocess.Popen[bytes] | None = None

    def create(self) -> None:
        """Sets up the database, with the ports that are cabled so far, and starts forwarding nothing."""
        run("ovsdb-tool", "create", f"{SCRATCH}/{self.name}/conf.db")
        spawn([*within(self.pid), "ovsdb-server", f"{_RUN}/conf.db", f"--remote=punix:{_RUN}/db.sock"], self._log)
        wait_for(f"{self.name}'s database", lambda: listening(self.pid, f"{_RUN}/db.sock"))
        self._configure(
            "init",
            "set Open_vSwitch . other_config:n-handler-threads=1 other_config:n-revalidator-threads=1"
            " other_config:stats-update-interval=3600000",
            f"add-br {self.name}",
            f"set Bridge {self.name} datapath_type=netdev fail_mode=secure protocols=OpenFlow13"
            f" other_config:datapath-id={self.dpid} other_config:disable-in-band=true",
            *(self._port(intf.name, port) for port, intf in self.intfs.items()),
            # Without this, Open vSwitch removes a port's netem whenever it starts.
            "--id=@untouched create QoS type=linux-noop",
            *(f"set Port {intf.name} qos=@untouched" for intf in self.intfs.values()),
        )
        self.change("start")

    def connect(self, port: int) -> None:
        self._configure(
            f'--id=@onos create Controller target="tcp:{CONTROLLER_IP}:{port}"'
            " max_backoff=1000 inactivity_probe=30000",
            f"set Bridge {self.name} controller=@onos",
        )

    def plug(self, interface: str, port: int, vlan: int | None) -> None:
        """Attaches a host. An access bridge tags its frames, because not every kernel has VLAN interfaces."""
        if vlan is None:
            self._configure(self._port(interface, port))
            return
        access, up, down = f"access{port}", f"up{port}", f"down{port}"
        self._configure(
            f"add-br {access}",
            f"set Bridge {access} datapath_type=netdev",
            f"add-port {access} {interface} tag={vlan}",
            f"add-port {access} {up}",
            f"set Interface {up} type=patch options:peer={down}",
            self._port(down, port),
            f"set Interface {down} type=patch options:peer={up}",
        )

    def unplug(self, interface: str, port: int, vlan: int | None) -> None:
        self._configure(f"del-port {interface}" if vlan is None else f"del-br access{port} -- del-port down{port}")

    def change(self, action: str) -> None:
        """Stopping loses the rules. A paused switch keeps them and its connection, and answers nothing."""
        if action not in ("stop", "start", "restart", "pause", "resume"):
            raise LabError(f"a switch can stop, start, restart, pause or resume, but not {action}")
        if self._daemon and action in ("pause", "resume"):
            self._daemon.send_signal(signal.SIGSTOP if action == "pause" else signal.SIGCONT)
        if self._daemon and action in ("stop", "restart"):
            self._daemon.kill()
            self._daemon.wait()
            self._daemon = None
        if not self._daemon and action in ("start", "restart"):
            self._daemon = spawn([*within(self.pid), "ovs-vswitchd", "--disable-system", "--pidfile"], self._log)

    def dpctl(self, *arguments: str) -> str:
        command, *rest = arguments
        return run(*within(self.pid), "ovs-ofctl", "-O", "OpenFlow13", "--no-names", command, self.name, *rest)

    def _port(self, interface: str, port: int) -> str:
        return f"add-port {self.name} {interface} -- set Interface {interface} ofport_request={port}"

    def _configure(self, *commands: str) -> None:
        run("ovs-vsctl", f"--db=unix:{SCRATCH}/{self.name}/db.sock", "--no-wait", *" -- ".join(commands).split())
