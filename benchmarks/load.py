"""Thirty viewers open the dashboard and move its sliders, on loopback.

Thirty browsers would starve the server on a small machine, so each viewer is a client that
fetches the page and sends the messages that the page would send.
"""

import asyncio
import json
import random
import re
import time
import uuid
from collections.abc import Iterator

import numpy as np
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from tests.browser.harness import BIN, serving, until

from .timing import Row, duration

VIEWERS, MOVES, THINKING = 30, 12, (1, 5)  # seconds between moves
STOPS = {
    "n": range(60, 141),
    "p": range(500, 8000, 100),
    "s": range(50, 300),
    "gamma": [0.1, 0.15, 0.2, 0.3],
    "eta": [0, 0.05, 0.1, 0.2],
}


class Viewer:
    async def open(self, server) -> float:
        start, self.server, self.session = time.perf_counter(), server, uuid.uuid4().hex
        page = await AsyncHTTPClient().fetch(server.page("dashboard"), request_timeout=300)
        await AsyncHTTPClient().fetch(
            f"{server.url}/voila/labextensions/plotly.min.js", request_timeout=300
        )
        html = page.body.decode()
        self.kernel = re.search(r'"kernelId": "([\w-]+)"', html)[1]
        self.widget = re.search(r'"model_id": "(\w+)"', html)[1]
        cookie = next(c for c in page.headers.get_list("Set-Cookie") if c.startswith("_xsrf"))
        self.xsrf = cookie.split(";")[0].removeprefix("_xsrf=")
        address = f"ws{server.url[4:]}/api/kernels/{self.kernel}/channels?session_id={self.session}"
        self.socket = await websocket_connect(
            HTTPRequest(address, request_timeout=300, connect_timeout=300)
        )
        await self.ask({"type": "hello"})
        return time.perf_counter() - start

    async def ask(self, message) -> float:
        """Seconds until every panel has answered."""
        start, turn, answered = time.perf_counter(), uuid.uuid4().hex, False
        await self._send(message | {"turn": turn})
        while True:
            raw = await asyncio.wait_for(self.socket.read_message(), 120)
            frame = json.loads(raw)["content"].get("data", {}).get("content", {})
            assert not any(panel.get("failed") for panel in frame.get("panels", {}).values())
            answered |= frame.get("turn") == turn
            if answered and frame.get("stale") == []:
                return time.perf_counter() - start

    async def play(self, rng, moves=MOVES, thinking=THINKING) -> list[float]:
        times = []
        for _ in range(moves):
            await asyncio.sleep(rng.uniform(*thinking))
            name = rng.choice(list(STOPS))
            move = {"name": name, "value": rng.choice(STOPS[name])}
            times.append(await self.ask({"type": "move", "moves": [move]}))
        return times

    async def leave(self) -> None:
        self.socket.close()
        await AsyncHTTPClient().fetch(
            f"{self.server.url}/voila/api/shutdown/{self.kernel}",
            method="POST",
            body="",
            headers={"Cookie": f"_xsrf={self.xsrf}", "X-XSRFToken": self.xsrf},
            request_timeout=120,
        )

    async def _send(self, content) -> None:
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": "comm_msg",
            "session": self.session,
            "version": "5.3",
        }
        data = {"comm_id": self.widget, "data": {"method": "custom", "content": content}}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": data}
        await self.socket.write_message(json.dumps(message | {"channel": "shell"}))


def _megabytes(processes) -> list[float]:
    return [process.memory_info().rss / 1e6 for process in processes]


def _spread(times) -> str:
    return f"median {duration(np.median(times))}, slowest {duration(np.max(times))}"


async def _long_visit(server) -> list[Row]:
    viewer, rng, sizes = Viewer(), random.Random(0), []
    await viewer.open(server)
    for moves in 100, 900:
        await viewer.play(rng, moves, (0, 0))
        sizes += _megabytes(server.kernels())
    await viewer.leave()
    return [("One kernel after 100 moves, and after 1,000", "{:.0f} MB, {:.0f} MB".format(*sizes))]


async def _class(server) -> list[Row]:
    AsyncHTTPClient.configure(None, max_clients=VIEWERS)
    before, viewers = _megabytes([server.process])[0], [Viewer() for _ in range(VIEWERS)]
    opening = await asyncio.gather(*(viewer.open(server) for viewer in viewers))
    moves = await asyncio.gather(*(v.play(random.Random(k)) for k, v in enumerate(viewers)))
    kernels = server.kernels()
    sizes, shared = _megabytes(kernels), sum(k.memory_full_info().pss for k in kernels) / 1e6
    last_move = time.perf_counter()
    for _ in range(180):  # until the curves have finished refining
        start = sum(sum(kernel.cpu_times()[:2]) for kernel in kernels)
        await asyncio.sleep(2)
        if (busy := (sum(sum(kernel.cpu_times()[:2]) for kernel in kernels) - start) / 2) < 0.02:
            break
    refining = time.perf_counter() - last_move - 2
    await asyncio.gather(*(viewer.leave() for viewer in viewers))
    until(lambda: not server.kernels())
    return [
        (f"{VIEWERS} viewers arrive at once: time to the first frame", _spread(opening)),
        (f"{np.size(moves)} moves, none failed: time to answer", _spread(moves)),
        ("From the last move until every curve is refined", f"{refining:.0f} s"),
        ("Largest kernel (resident memory)", f"{max(sizes):.0f} MB"),
        ("All kernels, counting shared pages once", f"{shared:.0f} MB"),
        ("CPU of all kernels once idle", f"{busy:.1%} of a core"),
        ("Kernels left afterwards", str(len(server.kernels()))),
        ("Server before and after", f"{before:.0f} MB, {_megabytes([server.process])[0]:.0f} MB"),
    ]


def rows() -> Iterator[Row]:
    yield "Measure", "Result"
    with serving(BIN / "mmviz") as server:
        yield from asyncio.run(_class(server))
        yield from asyncio.run(_long_visit(server))
