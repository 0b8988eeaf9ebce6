"""Running the site until it is told to stop."""

import gc
import signal
import socket
import sys
from types import FrameType

import uvicorn

from judge.errors import UsageError
from judge.messages import os_reason, phrase
from judge.service.options import Options, is_loopback
from judge.service.site import SECRET_FILE, Site, open_site
from judge.service.web.app import make_app
from judge.system import allow_open_files


class _Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        self._app = make_app(site)
        config = uvicorn.Config(
            self._app,
            access_log=False,  # on a practice site, an address is all it takes to read a result
            log_config=None,
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=75,  # longer than a proxy keeps an idle connection
            timeout_graceful_shutdown=10,
            backlog=4096,
        )
        super().__init__(config)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's own, this does not raise the signal again before the store is closed."""
        self.force_exit = self.should_exit
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.stopping.set_result(None)  # answers those who wait for a result
        await super().shutdown(sockets)


def serve(options: Options) -> None:
    allow_open_files(65536)  # a class holds more than 1024 connections
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # until uvicorn takes over
    with _listen(options) as listener, open_site(options) as site:
        server = _Server(site)
        _announce(site, listener.getsockname()[1])
        gc.freeze()  # else every full collection walks all the libraries, while requests wait
        server.run([listener])


def _listen(options: Options) -> socket.socket:
    family = socket.AF_INET6 if ":" in options.host else socket.AF_INET
    try:
        listener = socket.create_server((options.host, options.port), family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        cause = os_reason(error).partition(" (")[0] if isinstance(error, OSError) else error
        raise UsageError(
            phrase("serve.cannot_listen", host=options.host, port=options.port, cause=cause)
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


def _announce(site: Site, port: int) -> None:
    options = site.options
    host = socket.gethostname() if options.host in ("0.0.0.0", "::") else options.host
    if ":" in host:
        host = f"[{host}]"  # IPv6
    local = f"http://{host}:{port}"
    public = (options.url or local).rstrip("/")
    who = phrase("serve.practice") if site.is_practice else phrase("serve.sign_in")
    secret = options.data / SECRET_FILE
    lines = [
        phrase("serve.listening", local=local, who=who),
        phrase("serve.teacher", public=public),
    ]
    if site.new_secret and sys.stdout.isatty():  # anything else may be a log
        lines.append(phrase("serve.link", public=public, new_secret=site.new_secret))
    if secret.exists():
        lines.append(phrase("serve.secret_file", file=secret))
    if not (is_loopback(options.host) or options.is_secure):
        lines.append(phrase("serve.no_tls"))
    print("\n".join(lines), flush=True)
