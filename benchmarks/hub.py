"""A real JupyterHub on loopback, and students who talk to their kernels as a browser would."""

import json
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Any

import requests
from jupyter_client.session import Session
from websocket import WebSocketException, create_connection

from tests.browser.driver import free_port, serve

Message = dict[str, Any]


class Hub:
    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.token, self.password = secrets.token_hex(16), secrets.token_hex(16)

    @contextmanager
    def running(self) -> Iterator[None]:
        install = ["npm", "install", "--silent", "--prefix", self.folder, "configurable-http-proxy"]
        subprocess.run(install, check=True)
        (self.folder / "hub.json").write_text(json.dumps(self._config()))
        command = [sys.executable, "-m", "jupyterhub", "-f", "hub.json"]
        with serve(command, self.folder, f"{self.url}/hub/health"):
            yield

    def _config(self) -> dict[str, Any]:
        scopes = ["admin:users", "admin:servers", "access:servers"]
        return {
            "JupyterHub": {
                "bind_url": self.url,
                "hub_bind_url": f"http://127.0.0.1:{free_port()}",
                "authenticator_class": "dummy",
                "spawner_class": "simple",
                "services": [{"name": "benchmark", "api_token": self.token}],
                "load_roles": [{"name": "class", "services": ["benchmark"], "scopes": scopes}],
            },
            "DummyAuthenticator": {"password": self.password, "allow_all": True},
            "ConfigurableHTTPProxy": {
                "command": [str(self.folder / "node_modules/.bin/configurable-http-proxy")],
                "api_url": f"http://127.0.0.1:{free_port()}",
            },
            "SimpleLocalProcessSpawner": {
                "home_dir_template": str(self.folder / "{username}"),
                "args": ["--allow-root", "--LabApp.expose_app_in_browser=True"],
                "http_timeout": 120,
            },
        }

    def api(self, method: str, path: str) -> Any:
        headers = {"Authorization": f"token {self.token}"}
        response = requests.request(method, self.url + path, headers=headers, timeout=120)
        response.raise_for_status()
        return response.json() if response.content else None

    def start_server(self, name: str) -> None:
        self.api("POST", f"/hub/api/users/{name}")
        self.api("POST", f"/hub/api/users/{name}/server")
        while not self.api("GET", f"/hub/api/users/{name}")["server"]:
            time.sleep(0.5)


class Student:
    """One user with a server and a kernel of their own."""

    def __init__(self, hub: Hub, name: str) -> None:
        hub.start_server(name)
        kernel = hub.api("POST", f"/user/{name}/api/kernels")["id"]
        address = f"ws://127.0.0.1:{hub.port}/user/{name}/api/kernels/{kernel}/channels"
        self._socket = create_connection(address, 300, header=[f"Authorization: token {hub.token}"])
        self._session, self._inbox = Session(), Queue[Message]()
        Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        """Read all the time, since the server drops a socket that does not answer its pings."""
        with suppress(WebSocketException, OSError):
            while frame := self._socket.recv():
                if isinstance(frame, str):  # drawing is binary, and only a browser needs it
                    self._inbox.put(json.loads(frame))

    def run(self, code: str) -> str:
        """Run a cell, and return what it printed."""
        content = {"code": code, "silent": False, "allow_stdin": True}
        replies = self._ask(
            "execute_request", content, lambda c: c.get("execution_state") == "idle"
        )
        if errors := [reply["evalue"] for reply in replies if "evalue" in reply]:
            raise RuntimeError(errors[0])
        return "".join(reply.get("text", "") for reply in replies)

    def click(self, comm: str, gesture: str, row: int, col: int) -> None:
        """Send what the input layer sends, and wait for the answer that follows the drawing."""
        gesture_message = {"gesture": gesture, "row": row, "col": col, "view": 1}
        content = {"comm_id": comm, "data": {"method": "custom", "content": gesture_message}}
        self._ask("comm_msg", content, lambda c: c.get("comm_id") == comm)

    def _ask(
        self, kind: str, content: Message, is_last: Callable[[Message], bool]
    ) -> list[Message]:
        request = self._session.msg(kind, content) | {"channel": "shell"}
        self._socket.send(json.dumps(request, default=lambda date: date.isoformat()))
        replies: list[Message] = []
        while not (replies and is_last(replies[-1])):
            reply = self._inbox.get(timeout=120)
            if reply.get("parent_header", {}).get("msg_id") == request["msg_id"]:
                replies.append(reply["content"])
        return replies
