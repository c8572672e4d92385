"""A stand-in for the issues API of GitHub, on loopback, that is as strict as the real one is documented to be."""

import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "test-token-0123456789"


@dataclass
class Fault:
    """Replaces the answer to the next request with this method whose path holds `path`."""

    method: str
    status: int  # 0 drops the connection
    body: Any = None
    headers: dict[str, str] = field(default_factory=dict)
    path: str = ""
    takes_effect: bool = False


class GitHub:
    def __init__(self) -> None:
        self.issues: list[dict[str, Any]] = []
        self.requests: list[tuple[str, str]] = []
        self.faults: list[Fault] = []
        self.labels = {"maintenance"}
        self.drops_labels = False
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def serve(self) -> None:
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, reply, headers = stand_in.answer(self.command, self.path, self.headers, body)
                if status:
                    content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
                    self.send_response(status)
                    for name, value in (headers | {"Content-Length": str(len(content))}).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(content)

            do_GET = do_POST = do_PATCH = serve

            def log_message(self, *_: object) -> None:
                pass

        self.server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}/api/v3"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()

    @property
    def writes(self) -> list[tuple[str, str]]:
        return [request for request in self.requests if request[0] != "GET"]

    def add(self, **fields: Any) -> dict[str, Any]:
        number = len(self.issues) + 1
        issue = {"id": 9000 + number, "number": number, "title": "Other", "body": None, "state": "open"}
        self.issues.append(issue | {"labels": [{"name": "maintenance"}], "notes": []} | fields)
        return self.issues[-1]

    def answer(self, method: str, target: str, headers: Any, body: bytes) -> tuple[int, Any, dict[str, str]]:
        self.requests.append((method, target))
        if not headers["User-Agent"]:
            return 403, {"message": "A User-Agent is required"}, {}
        if headers["X-GitHub-Api-Version"] != "2022-11-28" or headers["Accept"] != "application/vnd.github+json":
            return 400, {"message": "Unsupported version"}, {}
        if headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": f"Bad credentials: {headers['Authorization']}"}, {}
        fault = next((fault for fault in self.faults if fault.method == method and fault.path in target), None)
        if not fault or fault.takes_effect:
            url = urlsplit(target)
            route = re.fullmatch(r"/api/v3/(?:repos/acme/shop|repositories/7)(.*)", url.path)
            query, sent = dict(parse_qsl(url.query)), json.loads(body) if body else {}
            answer = self.route(method, route[1] if route else "?", query, sent)
            if not fault:
                return answer
        self.faults.remove(fault)
        return fault.status, fault.body, fault.headers

    def route(self, method: str, path: str, query: dict[str, str], sent: dict) -> tuple[int, Any, dict[str, str]]:
        if len(sent.get("body", "")) > 65536:
            return 422, {"message": "Validation Failed", "errors": [{"code": "custom", "message": "too long"}]}, {}
        match method, path.split("/")[1:]:
            case "GET", []:
                return 200, {"default_branch": "main", "has_issues": True}, {}
            case "GET", ["issues"]:
                return self.page(query)
            case "POST", ["issues"]:
                if not self.labels.issuperset(sent["labels"]):
                    return 422, {"message": "Validation Failed", "errors": [{"field": "labels", "code": "invalid"}]}, {}
                labels = [] if self.drops_labels else [{"name": name} for name in sent["labels"]]
                return 201, self.add(title=sent["title"], body=sent["body"], labels=labels), {}
            case "POST", ["labels"] if "color" in sent:
                self.labels.add(sent["name"])
                return 201, sent, {}
            case "PATCH", ["issues", number]:
                self.issues[int(number) - 1].update(sent)
                return 200, self.issues[int(number) - 1], {}
            case "POST", ["issues", number, "comments"]:
                self.issues[int(number) - 1]["notes"].append(sent)
                return 201, sent, {}
            case "GET", ["issues", number, "comments"]:
                return 200, self.issues[int(number) - 1]["notes"], {}
        return 404, {"message": "Not Found"}, {}

    def page(self, query: dict[str, str]) -> tuple[int, Any, dict[str, str]]:
        found = [issue for issue in self.issues if issue["state"] == query.get("state", "open")]
        found = [issue for issue in found if "labels" not in query or {"name": query["labels"]} in issue["labels"]]
        if query.get("direction", "desc") == "desc":
            found.reverse()
        size, page = min(100, int(query.get("per_page", 30))), int(query.get("page", 1))
        links = {"prev": page - 1} if page > 1 else {}
        links |= {"next": page + 1} if len(found) > page * size else {}
        link = ", ".join(
            f'<{self.url}/repositories/7/issues?{urlencode(query | {"page": to})}>; rel="{rel}"'
            for rel, to in links.items()
        )
        return 200, found[(page - 1) * size : page * size], {"Link": link} if link else {}
