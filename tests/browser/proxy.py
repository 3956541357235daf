"""A reverse proxy on loopback, which rewrites each request's headers and passes WebSockets."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


def _copy(read, to):
    with suppress(OSError):
        while chunk := read(65536):
            to.sendall(chunk)
        to.shutdown(socket.SHUT_WR)


@contextmanager
def listening(handle):
    """Yields its address. `handle(request)` gets socketserver's stream handler."""
    handler = type("Handler", (socketserver.StreamRequestHandler,), {"handle": handle})
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_address[1]}"
        server.shutdown()


def proxy(address, rewrite):
    """`rewrite` changes a dict of headers, whose names are in lower case."""

    def handle(request):
        start, headers = request.rfile.readline(), {}
        while line := request.rfile.readline().decode().strip():
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
        if "upgrade" not in headers:
            headers["connection"] = "close"  # so that every request is rewritten
        rewrite(headers)
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        with socket.create_connection(("127.0.0.1", int(address.rpartition(":")[2]))) as server:
            server.sendall(start + f"{head}\r\n".encode())
            threading.Thread(target=_copy, args=(request.rfile.read1, server), daemon=True).start()
            _copy(server.recv, request.connection)

    return listening(handle)
