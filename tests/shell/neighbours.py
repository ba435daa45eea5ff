"""A real SMTP server and a mock of Agones' sidecar, on loopback. Prints their ports as JSON.

In the working folder it appends letters to `mail` and the sidecar's calls to `calls`. While a file `down` is there,
the first hangs up on everyone and the second answers 503.
"""
import asyncio
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from aiosmtpd.smtp import SMTP


def append(name, data):
    with open(name, "ab") as file:
        file.write(data)


class Mailbox:
    async def handle_DATA(self, server, session, envelope):
        append("mail", f"Envelope: {envelope.rcpt_tos}\n".encode() + envelope.content)
        return "250 OK"


class Closed(asyncio.Protocol):
    def connection_made(self, transport):
        transport.close()


class Sidecar(BaseHTTPRequestHandler):
    def answer(self, is_right, body):
        status = 503 if os.path.exists("down") else 200 if is_right else 400
        append("calls", f"{self.path} {status}\n".encode())
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        ports = [{"name": "game-tcp", "port": 7777}, {"name": "game-udp", "port": 7777}]
        self.answer(self.path == "/gameserver", {"status": {"address": "node.example", "ports": ports}})

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        is_known = self.path in ("/ready", "/health", "/allocate", "/shutdown")
        self.answer(is_known and body == b"{}" and self.headers["Content-Type"] == "application/json", {})

    def log_message(self, *words):
        pass


async def main():
    sidecar = HTTPServer(("127.0.0.1", 0), Sidecar)
    threading.Thread(target=sidecar.serve_forever, daemon=True).start()
    smtp = await asyncio.get_running_loop().create_server(
        lambda: Closed() if os.path.exists("down") else SMTP(Mailbox(), hostname="localhost"), "127.0.0.1", 0)
    print(json.dumps({"smtp": smtp.sockets[0].getsockname()[1], "sidecar": sidecar.server_port}), flush=True)
    await smtp.serve_forever()


asyncio.run(main())
