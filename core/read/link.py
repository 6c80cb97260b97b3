"""Fetches a file from a link, into memory."""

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
from core.read.source import Source

TIMEOUT_SECONDS = 15.0
_SCHEMES = ("http", "https")
_USE_A_BROWSER = "Download the file in your web browser, then open it from this computer."
_GITHUB_PAGE = re.compile(r"https?://(?:www\.)?github\.com/([^/]+/[^/]+)/(?:blob|raw)/([^?#]+)")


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
    try:
        address = file_address(url)
        request = urllib.request.Request(address, headers={"User-Agent": "Forecast Check"})
        with _opener().open(request, timeout=TIMEOUT_SECONDS) as response:
            name = response.headers.get_filename() or unquote(urlsplit(address).path)
            return Source(PurePosixPath(name).name or "Download", content=_body(response))
    except urllib.error.HTTPError as error:
        error.close()
        raise _refusal(error.code) from error
    except (ValueError, http.client.InvalidURL) as error:
        raise _not_a_web_link() from error
    except (OSError, http.client.HTTPException) as error:
        raise _no_answer(getattr(error, "reason", None) or error) from error


def file_address(url: str) -> str:
    """The address to ask for: that of the file itself, where the link is to GitHub's page on it."""
    url = url.strip()
    if page := _GITHUB_PAGE.match(url):
        url = f"https://raw.githubusercontent.com/{page[1]}/{page[2]}"
    parts = urlsplit(url)
    if parts.scheme not in _SCHEMES or not parts.hostname:
        raise _not_a_web_link()
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return urlunsplit((parts.scheme, parts.netloc, path, query, ""))


class _WebRedirects(urllib.request.HTTPRedirectHandler):
    """Follows only http and https, where the standard handler would follow ftp too."""

    def redirect_request(self, *request: Any) -> urllib.request.Request | None:
        is_web = urlsplit(request[-1]).scheme in _SCHEMES
        return super().redirect_request(*request) if is_web else None


def _opener() -> urllib.request.OpenerDirector:
    # Shared links often set a cookie, then redirect.
    return urllib.request.build_opener(_WebRedirects, urllib.request.HTTPCookieProcessor)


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


def _refusal(status: int) -> Problem:
    if status in (401, 403, 407):
        return Problem("This link needs you to sign in.", _USE_A_BROWSER)
    if status in (404, 410):
        return Problem(
            "There is no file at this link.",
            f"Check the link. If the file is private: {_USE_A_BROWSER.lower()}",
        )
    if status < 400:
        return Problem("This link leads on to somewhere that cannot be opened.", _USE_A_BROWSER)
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
