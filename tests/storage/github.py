"""A loopback server that hands out archives as GitHub does, well or badly."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.archives = {}
        self.requests = []
        self.closing = threading.Event()

    def publish(self, repository, data, manner="no length"):
        """Manners: no length, length, chunked, cut, stall, error, loop, ftp."""
        self.archives[repository] = (data, manner)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        repository = "/".join(self.path.split("/")[1:3])
        data, manner = self.server.archives.get(repository, (None, None))
        with suppress(ConnectionError):
            if data is None or manner == "error":
                self.answer(404 if data is None else 503)
            elif manner == "ftp":
                self.answer(302, {"Location": self.server.url.replace("http", "ftp")})
            elif self.path.endswith("/archive/HEAD.zip") or manner == "loop":
                self.answer(302, {"Location": f"{self.server.url}/{repository}/zip/main"})
            else:
                self.send_archive(data, manner)

    def send_archive(self, data, manner):
        if manner == "chunked":
            self.answer(200, {"Transfer-Encoding": "chunked"})
            self.wfile.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(data), data))
            return
        self.answer(200, {} if manner == "no length" else {"Content-Length": len(data)})
        self.wfile.write(data[: len(data) // 2] if manner in ("cut", "stall") else data)
        if manner == "stall":
            self.server.closing.wait()

    def answer(self, status, headers=None):
        self.send_response(status)
        for name, value in (headers or {}).items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Server() as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()
