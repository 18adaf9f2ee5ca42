"""Servers on loopback, for the real clients to talk to."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from hashlib import sha1, sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit


@contextmanager
def serving(answer):
    """Yields the address of a server. `answer(request)` gives each reply's status, headers and body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = answer(self)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        do_HEAD = do_POST = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.handle_error = lambda *_: None  # A client that has timed out has closed the line.
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Hub:
    """One repository of the Hugging Face Hub, such as `datasets/lab/news`, with the files of each branch."""

    def __init__(self, repository, branches):
        self.repository, self.branches, self.downloads, self.requests = repository, branches, [], []
        self.commits = {name: sha1(name.encode()).hexdigest() for name in branches}

    def __call__(self, request):
        path = unquote(urlsplit(request.path).path)
        self.requests.append(path)
        api = (
            f"/api/{self.repository}"
            if self.repository.startswith("datasets/")
            else f"/api/models/{self.repository}"
        )
        root = next(
            (root for root in (api, f"/{self.repository}") if f"{path}/".startswith(f"{root}/")), None
        )
        if root is None:
            return 404, {"X-Error-Code": "RepoNotFound"}, {}
        action, revision, name = [*path.removeprefix(root).strip("/").split("/", 2), "", ""][:3]
        if action == "refs":
            refs = [{"name": n, "ref": f"refs/heads/{n}", "targetCommit": c} for n, c in self.commits.items()]
            return 200, {}, {"branches": refs, "tags": [], "converts": []}
        branch = next(n for n, commit in self.commits.items() if (revision or "main") in (n, commit))
        files, commit = self.branches[branch], {"X-Repo-Commit": self.commits[branch]}
        if action in ("tree", "paths-info"):
            return 200, {}, [_entry(file, data) for file, data in files.items()]
        if action != "resolve":
            return 200, {}, {"id": self.repository.removeprefix("datasets/"), "sha": self.commits[branch]}
        if name not in files:
            return 404, commit | {"X-Error-Code": "EntryNotFound"}, {}
        data, headers = files[name], commit | {"ETag": _entry(name, files[name])["oid"]}
        if request.command == "GET":
            self.downloads.append((branch, name))
        if wanted := request.headers.get("Range"):
            first, last = wanted.removeprefix("bytes=").split("-")
            return 206, headers, data[int(first) : int(last or len(data)) + 1]
        return 200, headers, data


def _entry(name, data):
    return {"type": "file", "path": name, "size": len(data), "oid": sha256(data).hexdigest()[:40]}


def run_against(hub, home, *arguments):
    """Run Python with the loopback Hub in place of the real one, and with its cache in `home`."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    with serving(hub) as address:
        environment |= {"HF_ENDPOINT": address, "HF_HOME": str(home), "no_proxy": "127.0.0.1"}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
