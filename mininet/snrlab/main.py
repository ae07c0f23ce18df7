"""The command line."""

import argparse
import contextlib
import os
import socket
import sys
import traceback
from pathlib import Path

from . import inputs
from .namespaces import Network, isolate
from .plan import Layout, Plan
from .system import LabError, say


def _path(text: str) -> Path:
    return Path(text).absolute()


def _port(text: str) -> int:
    if not text.isdigit() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"{text} is not a port number")
    return int(text)


def _milliseconds(text: str) -> int:
    if not text.isdigit() or int(text) > 1000:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number of ms up to 1000")
    return int(text)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Emulates a WAN in Mininet, with one host a site, under ONOS.")
    add = parser.add_argument
    add("topology", type=Path, help="any file that bin/snr reads")
    add("--converted", action="store_true", help="the file is the output of bin/snr convert --to json")
    add("--app", type=_path, metavar="FILE.oar", help="install this build of the app")
    add("--logs", type=_path, metavar="FOLDER", help="keep the controller's and switches' logs here")
    add("--serve", action="store_true", help="speak the line protocol in place of the prompt")
    add("--demo", action="store_true", help="place workers and measure their round trips first")
    add("--flink", type=_path, metavar="FOLDER", help="with --demo and --management: then run a job on this Flink")

    add = parser.add_argument_group("sites").add_argument
    add("--subnets", action="store_true", help="a subnet for each site, with no router")
    add("--gateways", action="store_true", help="a subnet for each site, with a host that answers as its gateway")
    add("--routers", action="store_true", help="a subnet for each site, behind a router")
    add("--behind", nargs=2, action="append", default=[], metavar=("SITE", "OTHER"), help="share the other's router")
    add("--vlans", action="store_true", help="a VLAN for each site")
    add("--management", action="store_true", help="a wire from the controller to each host, outside the WAN")
    add("--no-link-config", dest="link_config", action="store_false", help="tell ONOS no link's values")
    add("--no-site-config", dest="site_config", action="store_false", help="declare no sites")

    group = parser.add_argument_group("controller (by default, one assembled from Maven artifacts)")
    add = group.add_mutually_exclusive_group().add_argument
    add("--onos", type=_path, metavar="FOLDER", help="run a copy of this ONOS installation")
    add("--controller", metavar="HOST", help="use the ONOS that is running there")
    add = group.add_argument
    add("--java-home", type=_path, metavar="FOLDER", help="the Java that ONOS runs on")
    add("--control-delay", type=_milliseconds, default=0, metavar="MS", help="between ONOS and each switch, each way")
    add("--patience", type=float, default=30, metavar="SECONDS", help="restart an ONOS that idles this long, not ready")
    add("--web-port", type=_port, default=0, metavar="PORT", help="default: a free one, or 8181 with --controller")
    add("--console-port", type=_port, default=0, metavar="PORT", help="default: a free one, or 8101 with --controller")
    add("--openflow-port", type=_port, default=6653, metavar="PORT", help="of a running controller (default: 6653)")
    return parser.parse_args()


def _prepare(options: argparse.Namespace) -> Plan:
    if options.onos and not (options.onos / "bin/onos-service").is_file():
        raise LabError(f"{options.onos} is not an ONOS installation: it has no bin/onos-service")
    if options.app and not options.app.is_file():
        raise LabError(f"there is no {options.app}: mvn package builds it")
    if options.flink and not (options.demo and options.management):
        raise LabError("--flink needs --demo and --management")
    routers = options.routers or bool(options.behind)
    if routers and (options.gateways or not options.site_config):
        raise LabError("sites behind routers must be declared, and have no --gateways")
    inputs.become_root()
    subnets = options.subnets or options.gateways or routers
    behind = tuple((site, other) for site, other in options.behind)
    layout = Layout(subnets, options.gateways, options.vlans, options.management, routers, behind)
    plan = inputs.read_plan(options.topology, options.converted, layout)
    if options.controller:
        # No name resolves inside the lab.
        try:
            options.controller = socket.gethostbyname(options.controller)
        except socket.gaierror as error:
            raise LabError(f"cannot find {options.controller}: {error.strerror}") from None
    elif not options.onos:
        options.onos = inputs.embedded_onos()
        options.java_home = options.java_home or inputs.java_home()
    if options.logs:
        inputs.make_folder(options.logs)
    return plan


def _run(options: argparse.Namespace) -> None:
    plan = _prepare(options)
    # Mininet is imported only now, so that --help and the advice to install it work without it.
    from . import demo, protocol
    from .commands import Commands
    from .lab import Lab
    from .prompt import Prompt

    outside = Network()
    isolate()
    with contextlib.closing(Lab(plan, options, outside)) as lab:
        lab.start()
        if options.demo:
            demo.show(lab, options.flink)
        if options.serve:
            protocol.serve(Commands(lab))
        elif sys.stdin.isatty() or not options.demo:
            Prompt(lab)


def main() -> None:
    options = _options()
    status = 0
    try:
        _run(options)
    except (LabError, OSError) as error:
        say(f"lab: {error}")
        status = 1
    except KeyboardInterrupt:
        status = 130
    except SystemExit as stop:
        status = int(stop.code or 0)
    except Exception:
        traceback.print_exc()
        status = 1
    # The namespaces take everything with them, so nothing needs to be waited for.
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    os._exit(status)
