"""Every request here goes to the server that the test itself started."""

import http.client
import json
import socket as sockets
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from simulator.desk import PATIENCE, Served, eventually, window
from tatons_host.simulator.engine.engine import Engine
from tatons_host.simulator.served.server import HIDDEN, MAX_REQUEST_BYTES, MAX_WINDOWS


@pytest.fixture(scope="module")
def address():
    with Served(Engine(1)) as served:
        yield served.address


def fetch(address, path, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    try:
        connection.request("GET", path, None, headers)
        reply = connection.getresponse()
        return reply, reply.read()
    finally:
        connection.close()


def get(address, path, **headers):
    reply, body = fetch(address, path, **headers)
    return reply.status, body.decode()


def answer(socket, request):
    socket.send(request)
    return next(message["answer"] for message in map(json.loads, socket) if "answer" in message)


def test_it_listens_on_loopback_and_forbids_the_page_the_network(address):
    assert urlsplit(address).hostname == "127.0.0.1"
    assert "content=\"default-src 'none';" in get(address, "/")[1]


def test_it_answers_to_localhost_too(address):
    host = f"localhost:{urlsplit(address).port}"
    assert get(address, "/?a=b", Host=host, Origin=f"http://{host}")[0] == 200


@pytest.mark.parametrize("path", ["/", "/engine"])
@pytest.mark.parametrize("host", ["toys.example:{port}", "127.0.0.1:{port}.example", ""])
def test_a_foreign_host_is_refused(address, path, host):
    assert get(address, path, Host=host.format(port=urlsplit(address).port))[0] == 403


@pytest.mark.parametrize("origin", ["http://toys.example", "http://127.0.0.1", "null"])
def test_another_sites_page_gets_no_socket(address, origin):
    with pytest.raises(InvalidStatus, match="403"), window(address, origin=origin):
        pass


@pytest.mark.parametrize("path", ["/../server.py", "/main.js", "/%2e%2e/document.py"])
def test_only_the_page_is_served(address, path):
    assert get(address, path)[0] == 404


def test_an_oversized_request_is_refused_with_a_reason(address):
    with window(address) as socket, pytest.raises(ConnectionClosedError):
        answer(socket, "#" * (MAX_REQUEST_BYTES + 1))


@pytest.mark.parametrize(
    "request_",
    [
        b"\xff",
        "{",
        "[" * 8000,
        '{"request":"odds"}',
        '{"request":"play","text":3}',
        '{"request":"backup_text","held":{}}',
    ],
    ids=lambda request: str(request[:30]),
)
def test_nonsense_gets_an_error_and_the_game_goes_on(address, request_):
    with window(address) as socket:
        assert answer(socket, request_)["error"]
        assert answer(socket, '{"request":"command","text":"status"}')["value"]["phase"] == "ready"


def test_a_window_that_never_reads_is_dropped(serve, monkeypatch):
    monkeypatch.setattr("tatons_host.simulator.served.server.MAX_UNREAD_BYTES", 10_000)
    served = serve()
    windows = served._server.windows
    with window(served.address, max_queue=1, close_timeout=0) as deaf:
        deaf.socket.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        [ours] = eventually(lambda: list(windows))
        ours.transport.get_extra_info("socket").setsockopt(sockets.SOL_SOCKET, sockets.SO_SNDBUF, 4096)
        for _ in range(300):
            if windows:
                served.do("status;" * 5)
        assert not windows


def test_each_window_up_to_the_limit_is_told_everything_and_answered(serve):
    address = serve().address
    with ExitStack() as stack:
        *opened, one_more = [stack.enter_context(window(address)) for _ in range(MAX_WINDOWS + 1)]
        with pytest.raises(ConnectionClosedError, match="at most 16 windows"):
            one_more.recv()
        for socket in opened:
            assert {"view", "log", "pixels"} <= json.loads(socket.recv()).keys()
            assert answer(socket, '{"request":"play","text":""}') == {"value": None}


@pytest.mark.parametrize("leave", [lambda socket: socket.close(), lambda socket: socket.send(HIDDEN)])
def test_the_turn_pauses_once_no_window_shows_it(serve, leave):
    served = serve("press")
    with window(served.address) as first, window(served.address) as last:
        for socket in (first, last):
            answer(socket, '{"request": "traffic"}')
        leave(first)
        answer(last, '{"request": "traffic"}')
        assert served.state()["phase"] == "search"
        leave(last)
        eventually(lambda: served.state()["phase"] == "paused")
