"""Runs nginx on loopback with the documented configuration and a self-signed certificate."""

import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import requests

from tests.load.servers import run_process

HOST = "cards.example.org"  # only sent as a header: every connection goes to 127.0.0.1

_MAIN_CONFIGURATION = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    log_format upstreams $upstream_addr;
    access_log upstreams.log upstreams;
    client_body_temp_path temp;
    proxy_temp_path temp;
    fastcgi_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    include site.conf;
}
"""


@dataclass(frozen=True)
class Proxy:
    port: int
    prefix: str
    directory: Path

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}{self.prefix}"

    def create_client(self):
        """Returns a session that sends the headers of a browser at the public URL."""
        session = requests.Session()
        session.trust_env = False  # a proxy in the environment would take requests off loopback
        session.verify = str(self.directory / "cert.pem")
        session.headers.update(Host=f"{HOST}:{self.port}", Origin=build_public_url(self.port))
        return session

    def list_upstreams(self):
        """Returns, for each request so far, the addresses that nginx tried."""
        lines = (self.directory / "upstreams.log").read_text().splitlines()
        return [line.split(", ") for line in lines]


def build_public_url(port, prefix=""):
    return f"https://{HOST}:{port}{prefix}"


@contextmanager
def run_nginx(port, prefix, replicas):
    executable = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if executable is None:
        raise FileNotFoundError("This part needs nginx, such as Debian's package of that name.")
    with tempfile.TemporaryDirectory(prefix="blackjack-nginx-") as directory_name:
        proxy = Proxy(port, prefix, Path(directory_name))
        _create_certificate(proxy.directory)
        (proxy.directory / "nginx.conf").write_text(_MAIN_CONFIGURATION)
        (proxy.directory / "site.conf").write_text(_build_site_configuration(proxy, replicas))
        with run_process(
            [executable, "-p", directory_name, "-c", "nginx.conf", "-e", "stderr"], port
        ):
            yield proxy


def _build_site_configuration(proxy, replicas):
    """Returns the documented configuration, with this run's addresses and paths."""
    servers = [f"server 127.0.0.1:{replica.port} max_fails=0;" for replica in replicas]
    text = Path(__file__).with_name("nginx.conf").read_text()
    for example, replacement in {
        "server 127.0.0.1:8001 max_fails=0;": servers[0],
        "server 127.0.0.1:8002 max_fails=0;": " ".join(servers[1:]),
        "listen 443": f"listen 127.0.0.1:{proxy.port}",
        "/etc/ssl/blackjack": str(proxy.directory),
        "location /blackjack/": f"location {proxy.prefix}/",
    }.items():
        if example not in text:
            raise LookupError(f"nginx.conf does not contain {example!r}.")
        text = text.replace(example, replacement)
    return text


def _create_certificate(directory):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out cert.pem "
        f"-subj /CN={HOST} -addext subjectAltName=DNS:{HOST},IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=directory, check=True, capture_output=True)
