"""A listener on the loopback that speaks the first words of PostgreSQL's protocol, and then no more."""

import socket
import struct
import threading

ASKS_FOR_ENCRYPTION = (struct.pack("!i", 80877103), struct.pack("!i", 80877104))
VERSION_3 = b"\0\3"


def message(kind, body):
    return kind + struct.pack("!i", len(body) + 4) + body


LET_IN = message(b"R", struct.pack("!i", 0)) + message(b"K", struct.pack("!ii", 1, 2)) + message(b"Z", b"I")


def refuse(code, text, function):
    """Asks for a password, and refuses it."""
    fields = ["SFATAL", "VFATAL", f"C{code}", f"M{text}", *(["Fauth.c", "L1", f"R{function}"] if function else [])]
    return message(b"R", struct.pack("!i", 3)) + message(b"E", "\0".join([*fields, "\0"]).encode())


class MockServer:
    """Gives each client's greeting one answer. It hangs up on nobody, also not on a request to cancel."""

    def __init__(self, answer):
        self.answer = answer
        self.was_greeted = threading.Event()
        self.was_answered = threading.Event()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.address = f"postgresql://127.0.0.1:{self.port}/"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        while True:
            try:
                client = self.listener.accept()[0]
            except OSError:
                return
            threading.Thread(target=self.serve, args=[client], daemon=True).start()

    def serve(self, client):
        with client:
            while (greeting := client.recv(4096)[4:]) in ASKS_FOR_ENCRYPTION:
                client.sendall(b"N")
            if greeting.startswith(VERSION_3):
                self.was_greeted.set()
                client.sendall(self.answer)
            while client.recv(4096):
                self.was_answered.set()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
