"""Enough of the Hub's HTTP interface for the real client to publish to and load from."""

import base64
import hashlib
import json
import os
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

TOKEN = "hf_madeUpForTests"
_API = re.compile(r"/api/(model|dataset|space)s/([^/]+/[^/]+)(?:/([\w-]+)/[^/]+/?(.*))?")
_RESOLVE = re.compile(r"/(?:(dataset|space)s/)?([^/]+/[^/]+)/resolve/[^/]+/(.+)")


def blob_id(content):
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


class FakeHub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.repositories, self.private, self.uploads, self.refusal = {}, set(), [], None
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def environment(self, home):
        kept = {key: value for key, value in os.environ.items() if not key.startswith("HF_")}
        settings = {"ENDPOINT": self.url, "HOME": str(home), "TOKEN": TOKEN}
        switches = {
            "HUB_DISABLE_XET": "1",
            "HUB_DISABLE_TELEMETRY": "1",
            "UPDATE_DOWNLOAD_COUNTS": "0",
        }
        return kept | {f"HF_{key}": value for key, value in (settings | switches).items()}


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, content, status=200, **headers):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in (headers | {"Content_Length": len(body)}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def route(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            return self.create(json.loads(body))
        match = _API.fullmatch(path) or _RESOLVE.fullmatch(path)
        key = match and (match[1] or "model", match[2])
        if key not in hub.repositories:
            return self.reply({}, 404, X_Error_Code="RepoNotFound")
        files = hub.repositories[key]
        revision = blob_id(
            repr(sorted((name, blob_id(data)) for name, data in files.items())).encode()
        )
        if match.re is _API:
            return self.api(key, files, revision, match[3], match[4], body)
        if match[3] not in files:
            return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=revision)
        return self.reply(files[match[3]], ETag=blob_id(files[match[3]]), X_Repo_Commit=revision)

    def create(self, request):
        if self.server.refusal or self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.reply({"error": self.headers["Authorization"]}, self.server.refusal or 401)
        key = request.get("type", "model"), f"{request['organization']}/{request['name']}"
        self.server.repositories[key] = {}
        if request.get("private") or request.get("visibility") == "private":
            self.server.private.add(key)
        return self.reply({"url": f"{self.server.url}/{key[1]}"})

    def api(self, key, files, revision, action, folder, body):
        entries = [
            {"type": "file", "path": p, "size": len(d), "oid": blob_id(d)} for p, d in files.items()
        ]
        if action == "preupload":
            modes = [
                f | {"uploadMode": "regular", "shouldIgnore": False}
                for f in json.loads(body)["files"]
            ]
            return self.reply({"files": modes})
        if action == "commit":
            for line in map(json.loads, body.splitlines()):
                if line["key"] == "file":
                    files[line["value"]["path"]] = base64.b64decode(line["value"]["content"])
                    self.server.uploads.append((key[1], line["value"]["path"]))
                elif line["key"] == "deletedFile":
                    del files[line["value"]["path"]]
            return self.reply(
                {"commitUrl": f"{self.server.url}/{key[1]}/commit/1", "commitOid": revision}
            )
        if action in ("tree", "paths-info"):
            folders = [
                {"type": "directory", "path": p, "oid": ""}
                for p in {p.rpartition("/")[0] for p in files} - {""}
            ]
            return self.reply(
                [e for e in entries + folders if not folder or e["path"].startswith(f"{folder}/")]
            )
        siblings = [{"rfilename": path} for path in files]
        return self.reply(
            {
                "id": key[1],
                "sha": revision,
                "private": key in self.server.private,
                "siblings": siblings,
            }
        )

    do_GET = do_HEAD = do_POST = route
