"""Fetches a file from a link, into memory."""

import codecs
import http.client
import re
import ssl
import urllib.error
import urllib.request
from concurrent.futures import wait
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from core.jobs import Job, Lane, checkpoint
from core.problems import Problem
from core.read import limits
from core.read.share_links import Service, file_address, service_of
from core.read.source import SUFFIXES, Source
from core.regexes import regex

TIMEOUT_SECONDS = 15.0
_SCHEMES = ("http", "https")
_USE_A_BROWSER = "Download the file in your web browser, then open it from this computer."
_WEB_PAGE = regex(rb"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body|!--|script)", re.I)
_PASSWORD_FIELD = regex(rb"""<input\s[^<>]*type=["']?password""", re.IGNORECASE)
_SIGN_IN_HOST = regex(r"accounts\.google\.com|login\.(?:live|microsoftonline)\.\w+")


def download(url: str) -> Source:
    # A wait on the network cannot be interrupted, so it happens on a thread that Cancel abandons.
    progress: list[float] = []
    lane = Lane("download")
    fetched = lane.start(Job(progress.append), lambda: _fetch(url))
    try:
        while not wait([fetched], timeout=0.1).done:
            checkpoint(progress[-1] if progress else None)
    finally:
        lane.cancel()
    lane.close()
    checkpoint(1.0)
    return fetched.result()


def _fetch(url: str) -> Source:
    redirects = _WebRedirects()
    try:
        address = redirects.next_address(url.strip())
        request = urllib.request.Request(address, headers={"User-Agent": "Forecast Check"})
        # Shared links often set a cookie, then redirect.
        opener = urllib.request.build_opener(redirects, urllib.request.HTTPCookieProcessor)
        with opener.open(request, timeout=TIMEOUT_SECONDS) as response:
            body, attached = _body(response), response.headers.get_filename()
            is_page = response.headers.get_content_type() == "text/html" and b"<" in body[:1_024]
        name = PurePosixPath(attached or unquote(urlsplit(address).path)).name
        if not attached and (is_page or _WEB_PAGE.match(body.removeprefix(codecs.BOM_UTF8))):
            _check_page(body, name, redirects)
        return Source(name or "Download", content=body)
    except urllib.error.HTTPError as error:
        error.close()
        raise _refusal(error.code, redirects.service) from error
    except (ValueError, http.client.InvalidURL) as error:
        raise _not_a_web_link() from error
    except (OSError, http.client.HTTPException) as error:
        raise _no_answer(getattr(error, "reason", None) or error) from error


class _WebRedirects(urllib.request.HTTPRedirectHandler):
    """Follows only http and https, where the standard handler would follow ftp too."""

    def __init__(self) -> None:
        self.addresses: list[str] = []  # those asked for so far

    @property
    def service(self) -> Service | None:
        return next(filter(None, map(service_of, self.addresses)), None)

    def next_address(self, url: str) -> str:
        """That of the file itself, unless asking for it has only led back to the page."""
        direct = _sendable(file_address(url))
        self.addresses.append(_sendable(url) if direct in self.addresses else direct)
        return self.addresses[-1]

    def redirect_request(self, *request: Any) -> urllib.request.Request | None:
        if urlsplit(request[-1]).scheme not in _SCHEMES:
            return None
        try:
            followed: Any = (*request[:-1], self.next_address(request[-1]))
        except Problem:
            request[1].close()
            raise
        return super().redirect_request(*followed)


def _sendable(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES or not parts.hostname:
        raise _not_a_web_link()
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return urlunsplit((parts.scheme, parts.netloc, path, query, ""))


def _check_page(body: bytes, name: str, redirects: _WebRedirects) -> None:
    """A web page's tables are read, but not where it stands in for a file.

    A preview shows only some of the rows, and rounds them.
    """
    service, host = redirects.service, urlsplit(redirects.addresses[-1]).hostname or ""
    if _SIGN_IN_HOST.fullmatch(host) or _PASSWORD_FIELD.search(body):
        raise _sign_in(service)
    suffix = PurePosixPath(name).suffix.lower()
    if service or (suffix in SUFFIXES and suffix != ".xls"):  # portals name their pages .xls
        where = service.name if service else "This website"
        raise Problem(f"{where} sent a web page instead of the file.", _advice(service))


def _body(response: http.client.HTTPResponse) -> bytes:
    promised = response.length
    limits.check_bytes(promised or 0, limits.MAX_WHOLE_BYTES)
    body = bytearray()
    while piece := response.read1(2**18):
        body += piece
        limits.check_bytes(len(body), limits.MAX_WHOLE_BYTES)
        checkpoint(len(body) / promised if promised else None)
    if promised and len(body) < promised:
        raise http.client.IncompleteRead(b"")
    return bytes(body)


def _not_a_web_link() -> Problem:
    return Problem(
        "This is not a web link.", "Paste the whole link, which starts with https:// or http://."
    )


def _advice(service: Service | None) -> str:
    return _USE_A_BROWSER + (f" Or ask its owner to {service.advice}." if service else "")


def _sign_in(service: Service | None) -> Problem:
    return Problem("This link needs you to sign in.", _advice(service))


def _refusal(status: int, service: Service | None) -> Problem:
    if status in (401, 403, 407):
        return _sign_in(service)
    if status in (404, 410):
        return Problem(
            "There is no file at this link.",
            f"Check the link. If the file is private: {_USE_A_BROWSER.lower()}",
        )
    if status < 400:
        return Problem("This link leads on to somewhere that cannot be opened.", _USE_A_BROWSER)
    if service and status < 500 and status != 429:
        return Problem(f"{service.name} did not hand over the file.", _advice(service))
    return Problem(f"The website reported a fault (error {status}).", "Try again later.")


def _no_answer(cause: object) -> Problem:
    if isinstance(cause, TimeoutError):
        return Problem("The website took too long to answer.", "Try again later.")
    if isinstance(cause, ssl.SSLError):
        return Problem("No secure connection could be made to this website.", _USE_A_BROWSER)
    if isinstance(cause, http.client.HTTPException | ConnectionResetError):
        return Problem("The download broke off before it was complete.", "Try again.")
    return Problem(
        "This website could not be reached.", "Check the link and your internet connection."
    )
