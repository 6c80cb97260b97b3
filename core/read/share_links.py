"""From a link to a service's page about a file, to the address of the file itself."""

import re
from collections.abc import Callable
from urllib.parse import SplitResult, parse_qsl, quote, urlencode, urlsplit

from core.problems import Problem
from core.records import record
from core.regexes import regex

_SHEET = regex(r"/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)/?([^/]*)")
_DRIVE_FILE = regex(r"/file(?:/u/\d+)?/d/([\w-]+)")
_GITHUB_PAGE = regex(r"/([^/]+/[^/]+)/(?:blob|raw)/(.+)")
_ANYONE = "share it with “Anyone with the link”"


@record
class Service:
    name: str
    hosts: str  # a pattern
    folders: str  # a pattern for the start of the path
    address: Callable[[SplitResult], SplitResult]
    advice: str = _ANYONE  # how its owner lets a file be fetched


def service_of(url: str) -> Service | None:
    host = urlsplit(url).hostname or ""
    return next((each for each in _SERVICES if re.fullmatch(each.hosts, host)), None)


def file_address(url: str) -> str:
    """Any other link, and one that already asks for the file, stays as it is."""
    if (service := service_of(url)) is None:
        return url
    link = urlsplit(url)
    if re.match(service.folders, link.path):
        raise Problem(
            f"This link is to a {service.name} folder, not a file.",
            "Open the folder in your web browser, and copy the link of the spreadsheet itself.",
        )
    return service.address(link).geturl()


def _with_query(link: SplitResult, **values: str | None) -> SplitResult:
    """A value of None removes its key."""
    pairs = dict(parse_qsl(link.query, keep_blank_values=True)) | values
    kept = {key: value for key, value in pairs.items() if value is not None}
    return link._replace(query=urlencode(kept, quote_via=quote), fragment="")


def _google_sheets(link: SplitResult) -> SplitResult:
    """As a workbook, since the CSV has only the rounded text. `gid` names one of its sheets."""
    sheet = _SHEET.match(link.path)
    given = dict(parse_qsl(link.query) + parse_qsl(link.fragment))
    if sheet is None:
        return _google_drive(link)
    is_published, key, view = sheet.groups()
    if view in ("export", "gviz") or (view == "pub" and given.get("output", "html") != "html"):
        return link
    gid, bare = given.get("gid"), link._replace(query="")
    if is_published:
        published = bare._replace(path=f"/spreadsheets/d/e/{key}/pub")
        return _with_query(published, output="xlsx", gid=gid, single=gid and "true")
    export = bare._replace(path=f"/spreadsheets/d/{key}/export")
    return _with_query(export, format="xlsx", gid=gid, resourcekey=given.get("resourcekey"))


def _google_drive(link: SplitResult) -> SplitResult:
    """A link with /open is left to lead on, since it may be to a Google sheet."""
    given = dict(parse_qsl(link.query))
    page = _DRIVE_FILE.match(link.path)
    key = page[1] if page else given.get("id") if link.path == "/uc" else None
    if key is None:
        return link
    download = urlsplit("https://drive.usercontent.google.com/download")
    # Without `confirm`, a large file is answered with a page about virus scanning.
    return _with_query(
        download, id=key, export="download", confirm="t", resourcekey=given.get("resourcekey")
    )


def _dropbox(link: SplitResult) -> SplitResult:
    is_shared_file = link.path.startswith(("/s/", "/sh/", "/scl/"))
    return _with_query(link, dl="1", raw=None) if is_shared_file else link


def _sharepoint(link: SplitResult) -> SplitResult:
    """Also OneDrive, which runs on it."""
    given = dict(parse_qsl(link.query))
    site, layouts, page = link.path.partition("/_layouts/15/")
    if layouts and page.lower() != "download.aspx" and "sourcedoc" in given:
        download = link._replace(path=re.sub("^/:.:/r", "", site) + layouts + "download.aspx")
        return _with_query(download._replace(query=""), UniqueId=given["sourcedoc"].strip("{}"))
    if link.path.startswith("/:") or link.hostname == "1drv.ms" or "web" in given:
        return _with_query(link, download="1", web=None)
    if "resid" in given and re.fullmatch(r"/(redir|embed|(edit|view)(\.aspx)?)?", link.path):
        return link._replace(path="/download")
    return link


def _github(link: SplitResult) -> SplitResult:
    page = _GITHUB_PAGE.match(link.path)
    return urlsplit(f"https://raw.githubusercontent.com/{page[1]}/{page[2]}") if page else link


_SERVICES = (
    Service("Google Sheets", r"docs\.google\.com", "/folderview", _google_sheets),
    Service("Google Drive", r"drive(\.usercontent)?\.google\.com", "/drive/", _google_drive),
    # A file within a shared folder has its name after the folder's two keys.
    Service("Dropbox", r"(www\.)?dropbox\.com", r"/(sh|scl/fo)(/[^/]+){1,2}/?$", _dropbox),
    Service("OneDrive", r"1drv\.ms|onedrive\.live\.com", "/f/|/:f:/", _sharepoint),
    Service("SharePoint", r"[\w-]+\.sharepoint\.(com|us|cn)", "/:f:/", _sharepoint),
    Service("GitHub", r"(www\.)?github\.com", "/[^/]+/[^/]+/tree/", _github, "make it public"),
)
