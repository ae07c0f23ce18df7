"""The emulated network: a plan, built in Mininet, and the things that can go wrong with it."""

import resource
from pathlib import Path

from mininet.link import Intf
from mininet.net import Mininet
from mininet.node import Node as MininetNode

from .cables import Cable, Lane, best_cable
from .namespaces import HOSTNAME
from .plan import CONTROLLER_IP, Link, Plan, Station
from .switch import OwnSwitch
from .system import SCRATCH, LabError, execute, run, within

# Each of these belongs to a network namespace: the machine's own stay as they are.
_SYSCTL = (
    "sysctl -qew net.ipv6.conf.all.disable_ipv6=1 net.ipv6.conf.default.disable_ipv6=1 net.ipv4.ip_forward=0"
    " net.ipv4.conf.all.arp_ignore=1 net.ipv4.conf.all.arp_announce=2"
    " net.ipv4.conf.all.rp_filter=0 net.ipv4.conf.default.rp_filter=0"
).split()


def prepare_namespace(plan: Plan) -> None:
    """Gives the namespace where the controller runs its addresses, and the whole lab its host names."""
    run(*_SYSCTL)
    _ip(None, "link set lo up", f"address add {CONTROLLER_IP}/32 dev lo")
    lines = [f"127.0.0.1 localhost {HOSTNAME}", f"{CONTROLLER_IP} controller"]
    for station in (station for node in plan.nodes for station in node.stations):
        lines.append(f"{station.ip} {station.name}")
        if station.management_ip:
            lines.append(f"{station.management_ip} {station.name}-mgmt")
    (SCRATCH / "hosts").write_text("\n".join(lines) + "\n")
    run("mount", "-n", "--bind", f"{SCRATCH}/hosts", "/etc/hosts")


class Wan:
    def __init__(self, plan: Plan, logs: Path) -> None:
        self.plan = plan
        # Mininet's own set-up would raise limits for the whole machine. This process needs only more open files.
        Mininet.inited = True
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 1024 + 8 * len(plan.nodes) + len(plan.cables)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(wanted, hard)), hard))
        self.net = Mininet(controller=None, build=False)
        self._kind = best_cable()
        self._logs = logs
        for node in plan.nodes:
            switch = self.net.addSwitch(node.switch, cls=OwnSwitch, dpid=node.dpid, logs=logs)
            run(*within(switch.pid), *_SYSCTL)
            _join_controller(switch, node.control_ip)
        self._cables = [self._lay(*links) for links in plan.cables]
        for node in plan.nodes:
            self.net[node.switch].create()
            for station in node.attached:
                end = self._add_host(station, self.net[node.switch], station.port)
                self.net[node.switch].plug(end.name, station.port, station.vlan)
        for node in plan.nodes:
            if node.host and node.home.router:
                self._add_behind(node.host, self.net[node.home.router.name])

    def switch(self, name: str) -> OwnSwitch:
        switch: OwnSwitch = self.net[self.plan.node(name).switch]
        return switch

    def lanes(self, source: str, target: str) -> list[tuple[Cable, Lane]]:
        """Every cable between two nodes, with its lane that leaves the first."""
        ends = (self.switch(source), self.switch(target))
        found = [
            (cable, lane)
            for cable in self._cables
            for lane, back in (cable.lanes, cable.lanes[::-1])
            if (lane.switch, back.switch) == ends
        ]
        if not found:
            raise LabError(f"no link joins {source} and {target}")
        return found

    def announce(self, station: Station) -> None:
        """Sends a gratuitous ARP, from which the controller learns where the host is."""
        arping = ["arping", "-U", "-c", "1", "-I", f"{station.name}-eth0", station.ip]
        run(*within(self.net[station.name].pid), "setsid", "--fork", *arping)

    def move(self, station: Station, switch: OwnSwitch) -> int:
        """Carries the far end of a host's cable to a new port, and returns its number."""
        host = self.net[station.name]
        end = host.defaultIntf().link.intf2
        old, port = end.node, switch.newPort()
        old.unplug(end.name, old.ports[end], station.vlan)
        old.delIntf(end)
        name = f"{switch.name}-eth{port}"
        _ip(old, f"link set {end.name} down", f"link set {end.name} netns {switch.pid} name {name}")
        end.name, end.node = name, switch
        switch.addIntf(end, port, moveIntfFn=lambda *_: None)
        _ip(switch, f"link set {name} up")
        switch.plug(name, port, station.vlan)
        return int(port)

    def _lay(self, there: Link, back: Link | None = None) -> Cable:
        def lane(link: Link) -> Lane:
            delay, bandwidth = link.emulated("delay_ms"), link.emulated("bandwidth_mbps")
            return Lane(self.net[link.source.switch], link.source_port, delay or 0, bandwidth)

        reverse = lane(back) if back else Lane(self.net[there.target.switch], there.target_port, loss_percent=100)
        cable = self._kind(lane(there), reverse, self._logs)
        self.net.links.append(cable)
        return cable

    def _add_behind(self, station: Station, router: MininetNode) -> None:
        self._add_host(station, router, None).setIP(station.gateway, station.prefix)
        run(*within(router.pid), "sysctl", "-qw", "net.ipv4.ip_forward=1")

    def _add_host(self, station: Station, peer: MininetNode, port: int | None) -> Intf:
        """Returns the peer's end of the host's cable."""
        host = self.net.addHost(station.name)
        run(*within(host.pid), *_SYSCTL)
        link = self.net.addLink(host, peer, port2=port, addr1=station.mac)
        link.intf1.setIP(station.ip, station.prefix)
        # A switch in user space passes on the checksums that the host left for its card to fill in.
        execute([*within(host.pid), "ethtool", "-K", link.intf1.name, "tx", "off"])
        _ip(host, "link set lo up", *([f"route add default via {station.gateway}"] if station.gateway else []))
        if station.management_ip:
            _join_controller(host, station.management_ip)
            _ip(None, f"route add {station.ip} via {station.management_ip} dev {host.name} onlink")
        return link.intf2


def _join_controller(node: MininetNode, address: str) -> None:
    """Gives a node a wire of its own to the controller, by which it reaches nothing else."""
    _ip(
        None,
        f"link add name {node.name} up type veth peer name mgmt netns {node.pid}",
        f"address add {CONTROLLER_IP} dev {node.name}",
        f"route add {address} dev {node.name}",
    )
    _ip(node, "link set mgmt up", f"address add {address} dev mgmt", f"route add {CONTROLLER_IP} dev mgmt")


def _ip(node: MininetNode | None, *commands: str) -> None:
    run(*(within(node.pid) if node else []), "ip", "-batch", "-", text="\n".join(commands))
