"""A package index on loopback that misbehaves on request.

with LoopbackIndex(tmp_path / "index") as index:
    index.add("demo", "1.0", requires=["numpy"])
    index.fail(".whl", 503, times=2)
    ortinstall("apply", "demo", env=isolated_environment(tmp_path, index))
"""

import base64
import html
import json
import os
import re
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingTCPServer
from time import monotonic
from urllib.parse import quote, unquote, urlsplit

from packaging.utils import canonicalize_name

from support.wheels import build_wheel, sha256


def isolated_environment(folder, index=None):
    """Variables to lay over os.environ, so that pip and uv know of `index` alone (None: of no index at all)."""
    blanked = [name for name in os.environ if name.startswith("PIP_") or name.upper().endswith("_PROXY")]
    return {
        **dict.fromkeys(blanked, ""),  # pip and ortinstall skip empty values
        "PIP_CONFIG_FILE": os.devnull,
        "PIP_CACHE_DIR": str(Path(folder) / "pip-cache"),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_RETRIES": "1",
        **({"PIP_INDEX_URL": index.url} if index else {"PIP_NO_INDEX": "1"}),
        "UV_NO_CONFIG": "1",
        "UV_CACHE_DIR": str(Path(folder) / "uv-cache"),
        **({"UV_DEFAULT_INDEX": index.url} if index else {"UV_OFFLINE": "1"}),
        "NETRC": str(Path(folder) / "netrc"),
        "ORTINSTALL_CACHE": str(Path(folder) / "ortinstall-cache"),
    }


@dataclass(frozen=True)
class Seen:
    method: str
    path: str
    range: str | None
    authorization: str | None
    time: float = field(default_factory=monotonic)


class LoopbackIndex:
    """Serves the files of `folder` as a simple index (`url`) and as a flat listing (`flat_url`).

    A file may lie in a subfolder, which is then a listing of its own: `flat_url + "rocm-rel-7.2/"`.
    `hashes`, `ranges` and `login` (user, password) can be changed at any time. `tls` is a server's SSLContext.
    """

    def __init__(self, folder, *, hashes=True, ranges=True, login=None, tls=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.hashes, self.ranges, self.login = hashes, ranges, login
        self.requests = []
        self.attributes = {}  # by file name, more text for its link: 'data-yanked=""'
        self.claimed_hashes = {}  # by file name, a sha256 or an md5=DIGEST to publish instead of the true hash
        self.retry_after = None  # seconds, sent with every failure
        self.as_json = False  # the projects' pages, as in PEP 691
        self.prefix = ""  # a path that every request must start with, as where a token is part of the URL
        self._faults = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.index = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.root = f"{'https' if tls else 'http'}://127.0.0.1:{self._server.server_address[1]}"
        self.url = f"{self.root}/simple/"
        self.flat_url = f"{self.root}/files/"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        """Make the index unreachable."""
        if not self._closed.is_set():
            self._closed.set()
            self._server.shutdown()
            self._server.server_close()

    def add(self, name, version="1.0", *, subfolder="", **options):
        """Build a wheel (see `build_wheel`) and publish it."""
        return build_wheel(self.folder / subfolder, name, version, **options)

    def file_url(self, path):
        return self.flat_url + quote(Path(path).relative_to(self.folder).as_posix())

    def fail(self, part, how, times=None):
        """Misbehave on paths that contain `part`, always or only the next `times`.

        `how` is a status code, a URL to redirect to, "cut" (half the body, then hang up), "stall" (half the body,
        then silence), "hang" (no answer at all) or "corrupt" (one byte changed).
        """
        self._faults.append({"part": part, "how": how, "left": times})

    def heal(self):
        self._faults.clear()

    def count(self, part=""):
        """How many GET requests had `part` in their path."""
        return sum(seen.method == "GET" and part in seen.path for seen in self.requests)

    def _fault(self, path):
        with self._lock:
            for fault in self._faults:
                if fault["part"] in path and fault["left"] != 0:
                    fault["left"] = fault["left"] and fault["left"] - 1
                    return fault["how"]
        return None

    def _content(self, path):
        if project := re.fullmatch(r"/simple/([^/]+)/?", path):
            files = [file for file in sorted(self.folder.rglob("*")) if _project(file) == project[1]]
            return (self._json_page if self.as_json else self._page)(files) if files else None
        file = self.folder / path.removeprefix("/files/")
        if not path.startswith("/files/") or self.folder.resolve() not in (file.resolve(), *file.resolve().parents):
            return None
        if file.is_dir():
            return self._page([child for child in sorted(file.iterdir()) if child.is_file()])
        return file.read_bytes() if file.is_file() else None

    def _page(self, files):
        def link(file):
            claimed = self.claimed_hashes.get(file.name) or sha256(file)
            fragment = f"#{claimed if '=' in claimed else f'sha256={claimed}'}" if self.hashes else ""
            href = self.prefix + self.file_url(file).removeprefix(self.root) + fragment
            return f'<a href="{href}" {self.attributes.get(file.name, "")}>{file.name}</a><br>'

        return "\n".join(["<!DOCTYPE html><html><body>", *map(link, files), "</body></html>"]).encode()

    def _json_page(self, files):
        def described(file):
            more = re.findall(r'data-([\w-]+)="(.*?)"', self.attributes.get(file.name, ""))
            facts = {"filename": file.name, "url": self.file_url(file), "hashes": {"sha256": sha256(file)}}
            return facts | {key: html.unescape(value) or True for key, value in more}

        return json.dumps({"meta": {"api-version": "1.0"}, "files": list(map(described, files))}).encode()


def _project(file):
    return canonicalize_name(re.split(r"-\d", file.name)[0]) if file.is_file() else None


class _Server(ThreadingTCPServer):  # HTTPServer would look its own name up, which can take seconds
    daemon_threads = True
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """Clients hang up in mid-answer all the time here."""


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        index, path = self.server.index, unquote(urlsplit(self.path).path)
        authorization = self.headers.get("Authorization")
        index.requests.append(Seen(self.command, path, self.headers.get("Range"), authorization))
        if not path.startswith(index.prefix):
            return self._head(403, 0)
        path = path.removeprefix(index.prefix)
        if index.login and authorization != "Basic " + base64.b64encode(":".join(index.login).encode()).decode():
            return self._head(401, 0, {"WWW-Authenticate": 'Basic realm="index"'})
        fault = index._fault(path) if self.command == "GET" else None
        if fault == "hang":
            return index._closed.wait()
        if isinstance(fault, int):
            return self._head(fault, 0, {"Retry-After": index.retry_after} if index.retry_after else {})
        if fault and "://" in fault:
            return self._head(302, 0, {"Location": fault})
        body = index._content(path)
        return self._head(404, 0) if body is None else self._send(index, path, body, fault)

    do_HEAD = do_GET

    def _send(self, index, path, body, fault):
        is_file = path.endswith((".whl", ".tar.gz", ".zip"))
        status, headers = 200, {"Content-Type": "application/octet-stream" if is_file else "text/html"}
        if index.as_json and path.startswith("/simple/"):
            headers["Content-Type"] = "application/vnd.pypi.simple.v1+json"
        if is_file:
            headers["ETag"] = f'"{zlib.crc32(body)}"'
        if fault == "corrupt":
            body = body[:40] + bytes([body[40] ^ 1]) + body[41:]
        if index.ranges and is_file:
            headers["Accept-Ranges"] = "bytes"
            if wanted := re.fullmatch(r"bytes=(\d*)-(\d*)", self.headers.get("Range", "")):
                start = int(wanted[1]) if wanted[1] else max(len(body) - int(wanted[2]), 0)
                end = min(int(wanted[2]) + 1, len(body)) if wanted[1] and wanted[2] else len(body)
                if start >= len(body):
                    return self._head(416, 0, {"Content-Range": f"bytes */{len(body)}"})
                headers["Content-Range"] = f"bytes {start}-{end - 1}/{len(body)}"
                status, body = 206, body[start:end]
        self._head(status, len(body), headers)
        if self.command == "GET":
            self.wfile.write(body[: len(body) // 2] if fault in ("cut", "stall") else body)
        return fault == "stall" and index._closed.wait()

    def _head(self, status, length, headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": length, **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
