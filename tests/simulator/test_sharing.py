"""`tatons play --share`. Loopback stands in for the local network, and the adapters are made up."""

import logging
import re
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import click
import ifaddr
import pytest
import segno
from click.testing import CliRunner
from websockets.exceptions import InvalidStatus

from simulator.desk import PATIENCE, Served, window
from simulator.test_server import answer, fetch, get
from tatons_host.cli import main
from tatons_host.simulator.engine.engine import Engine
from tatons_host.simulator.served import network, qr_code
from tatons_host.simulator.served.server import LOOPBACK, Server
from tatons_host.simulator.site import downloads

LINK = "http://192.168.100.200:65535/0123456789abcdef0123/"  # No link is longer.


class Shared(Served):
    """A server that also listens for the network, on a second port of loopback."""

    def __init__(self):
        super().__init__(Engine(1))
        self._server = Server(self.engine, shared_ip=LOOPBACK)

    @property
    def link(self):
        return self._server.shared_link


@pytest.fixture(scope="module")
def shared():
    with Shared() as served:
        yield served


def test_without_the_secret_nothing_is_served(shared):
    parts = urlsplit(shared.link)
    secret = parts.path.strip("/")
    for start in ["", f"/{secret[:-1]}", f"/{secret}0", f"/{'0' * len(secret)}", "/%C3%A9", f"/?{secret}"]:
        for name in ["", "engine", *downloads.FILES]:
            status, text = get(shared.link, f"{start}/{name}", Host=urlsplit(shared.address).netloc)
            assert (status, secret in text) == (403, False), (start, name)
        with pytest.raises(InvalidStatus, match="403"), window(f"http://{parts.netloc}{start}/"):
            pass
    assert "Scan the QR code" in text
    assert "Scannez" in text


def test_with_the_secret_it_is_the_same_game_and_no_referrer_or_log_tells_it(shared, caplog):
    caplog.set_level(logging.DEBUG)
    path = urlsplit(shared.link).path
    for name in ["", "tatons-stl.zip"]:
        reply, _ = fetch(shared.link, path + name)
        assert (reply.status, reply.getheader("Referrer-Policy")) == (200, "no-referrer")
    assert fetch(shared.link, path.upper().rstrip("/"))[0].getheader("Location") == path
    with window(shared.link) as tablet, window(shared.address) as computer:
        answer(tablet, '{"request":"command","text":"set mode practice"}')
        assert answer(computer, '{"request":"command","text":"status"}')["value"]["mode"] == "practice"
    with pytest.raises(InvalidStatus, match="403"), window(shared.link, origin="http://toys.example"):
        pass
    logged = [record.getMessage() for record in caplog.records if record.name != "websockets.client"]
    assert path not in "".join(logged)


def test_only_a_shared_game_has_a_link_and_each_has_its_own_secret(shared, serve):
    assert serve()._server.shared_link is None
    with Shared() as another:
        assert urlsplit(another.link).path != urlsplit(shared.link).path


@pytest.fixture
def adapters(monkeypatch):
    def install(addresses):
        listed = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 1), 64, name)])
            for name, ip in {"lo": LOOPBACK, **addresses}.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)

    return install


@pytest.mark.parametrize(
    "addresses",
    [
        {"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "tun0": "10.8.0.2", "eno1": "10.0.0.7"},
        {
            "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
            "Ethernet": "192.168.1.2",
            "Wi-Fi 6": "10.0.0.7",
        },
        {"en5": "8.8.4.4", "utun3": "100.64.0.1", "en0": "10.0.0.7"},
    ],
)
def test_of_several_addresses_the_likeliest_is_chosen_unless_another_is_wanted(adapters, addresses):
    adapters({"unplugged": "169.254.3.4", **addresses})
    *rest, likeliest = addresses.values()
    chosen, others = network.choose(None)
    assert (str(chosen.ip), {str(other.ip) for other in others}) == (likeliest, set(rest))
    assert str(network.choose(rest[0])[0].ip) == rest[0]


@pytest.mark.parametrize(
    ("addresses", "arguments", "exit_code", "message"),
    [
        ({"wlan0": "169.254.3.4"}, ["--share"], 1, "This computer is on no network"),
        ({"docker0": "172.17.0.1"}, ["--share"], 1, "It has only 172.17.0.1 (docker0)"),
        ({"eth0": "8.8.4.4"}, ["--share"], 1, "the whole Internet may reach"),
        ({"en0": "10.0.0.7"}, ["--share", "--address", "0.0.0.0"], 2, "It has 10.0.0.7 (en0)"),
        ({}, ["--address", LOOPBACK], 2, "it needs --share"),
    ],
)
def test_with_nowhere_to_share_it_says_why(adapters, monkeypatch, addresses, arguments, exit_code, message):
    adapters(addresses)
    monkeypatch.setattr("tatons_host.simulator.served.launch.run", None)  # A mistake must not start a server.
    result = CliRunner().invoke(main, ["play", *arguments])
    assert (result.exit_code, result.stdout) == (exit_code, "")
    assert message in result.stderr


def test_finding_the_address_opens_no_socket(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    assert network.choose(LOOPBACK)[0].ip.is_loopback


def as_seen(output):
    """Return the modules that a terminal shows, with 1 for black. None may take the theme's colours."""
    is_black = {"16": 1, "231": 0}
    rows = []
    for line in output.splitlines():
        colours, upper, lower = {}, [], []
        for layer, colour, cell in re.findall(r"\x1b\[([34])8;5;(\d+)m|\x1b\[\d+m|(.)", line):
            if layer:
                colours[layer] = is_black[colour]
            elif cell:
                upper.append(colours["4"])
                lower.append(colours["4" if cell == " " else "3"])
        rows += [upper, lower] if "▄" in output else [upper[::2]]
    return rows


@pytest.mark.parametrize(("encoding", "lines"), [("utf-8", 19), ("cp850", 19), ("cp1252", 37)])
def test_the_code_is_black_on_white_in_any_terminal(encoding, lines):
    output = CliRunner(encoding).invoke(click.command()(lambda: qr_code.show(LINK))).stdout
    modules = [list(row) for row in segno.make_qr(LINK, error="l").matrix_iter(border=4)]
    assert as_seen(output)[: len(modules)] == modules
    assert len(output.splitlines()) == lines


@pytest.mark.slow
def test_the_command_prints_a_code_for_a_link_that_works(tmp_path):
    arguments = ["play", "--port", "0", "--share", "--address", LOOPBACK, "--flash", str(tmp_path)]
    command = [sys.executable, "-X", "utf8", "-c", "from tatons_host.cli import main; main()", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            lines = []
            for line in process.stdout:
                lines.append(line)
                if "overhear" in line:
                    break
            [link] = [line.strip() for line in lines if line.startswith("http://")]
            assert get(link, urlsplit(link).path)[0] == 200
        finally:
            process.kill()
            process.wait(PATIENCE)
    modules = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=4)]
    assert as_seen("".join(line for line in lines if "\x1b" in line))[: len(modules)] == modules
