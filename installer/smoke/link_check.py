"""An https link opens once the system trusts the server's certificate, and not before."""

import ssl
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path
from urllib.parse import quote

from installer.smoke.expecting import expect
from installer.smoke.installed import Installed, run
from installer.smoke.report_checks import expect_scores

_HOST = "127.0.0.1"


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


def check_link(program: Installed, sample: Path, trust: Callable[[str], None]) -> None:
    """`trust` adds a certificate, given as PEM, to the system's own store."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate = _load_new_certificate(context)
    with HTTPServer((_HOST, 0), partial(_QuietHandler, directory=str(sample.parent))) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = f"https://{_HOST}:{server.server_port}/{quote(sample.name)}"
        refused = program.run_report(link)
        expect("secure connection" in refused.stderr, "an unknown certificate is refused", refused)
        trust(certificate)
        expect_scores(program.run_report(link), "https uses the system's certificates")
        server.shutdown()


def _load_new_certificate(context: ssl.SSLContext) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        certificate, key = Path(scratch, "certificate.pem"), Path(scratch, "key.pem")
        request = f"openssl req -x509 -noenc -days 1 -subj /CN={_HOST} -addext".split()
        run([*request, f"subjectAltName=IP:{_HOST}", "-keyout", key, "-out", certificate])
        context.load_cert_chain(certificate, key)
        return certificate.read_text()
