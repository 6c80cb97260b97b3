"""The user's comments, in a JSON file of their own."""

import json
import os
from pathlib import Path
from typing import Any

from core.comments import Comment, CommentChanges, Comments
from core.export.files import written_atomically
from core.formatting import quoted
from core.problems import Problem
from core.setup import Setup
from core.subject import Subject

FORMAT = "forecast-check-comments"
VERSION = 1
_LARGEST_BYTES = 20_000_000


def comments_of(setup: Setup) -> Comments:
    return load_comments(Path(setup.reporting.comments)) if setup.reporting.comments else ()


def load_comments(path: Path) -> Comments:
    return tuple(map(_comment, _load(path)["comments"]))


def save_changes(changes: CommentChanges, may_create: bool = False) -> CommentChanges:
    for new, earlier in changes.pairs:
        save_comment(changes.path, new, earlier, may_create)
    return changes


def save_comment(
    path: Path, new: Comment, earlier: Comment | None = None, may_create: bool = True
) -> None:
    """Put `new` in place of `earlier` or, if it has no text, delete that. The rest stays as it is.

    The file is read again first, since a colleague may have written in it.
    """
    empty: dict[str, Any] = {"format": FORMAT, "version": VERSION, "comments": []}
    saved = empty if may_create and not os.path.lexists(path) else _load(path)
    entries = saved["comments"]
    same = [place for place, each in enumerate(entries) if _comment(each).key == new.key]
    wanted = (new.text, earlier.text if earlier else "")
    place = next((each for each in same if _comment(entries[each]).text in wanted), None)
    if same and place is None:
        raise CommentChanged(_comment(entries[same[0]]))
    if place is None:
        entries += [comment_as_json(new)] if new.text else []
    elif new.text:
        entries[place] |= comment_as_json(new)
    else:
        del entries[place]
    content = (json.dumps(saved, ensure_ascii=False, indent=2) + "\n").encode(errors="replace")
    if len(content) > _LARGEST_BYTES:
        raise _too_large(path)
    with written_atomically(path) as file:
        file.write(content)


class CommentChanged(Problem):
    """The file has another comment on this line than the one that the user saw."""

    def __init__(self, found: Comment) -> None:
        headline = f"The file now has another comment here: “{found.text}”"
        super().__init__(headline, "Save again to replace it with yours.")
        self.found = found


def comment_as_json(comment: Comment) -> dict[str, Any]:
    return {
        "line": dict(comment.subject.labels),
        "period": comment.subject.period,
        "reason": comment.reason,
        "note": comment.note,
        "within": dict(comment.within),
    }


def _load(path: Path) -> dict[str, Any]:
    name = quoted(path.name)
    try:
        if path.stat().st_size > _LARGEST_BYTES:
            raise _too_large(path)
        saved: dict[str, Any] = json.loads(path.read_bytes())
        if saved["format"] != FORMAT or not isinstance(saved["comments"], list):
            raise ValueError(FORMAT)
        if saved["version"] > VERSION:
            advice = "Install the latest version to use it."
            raise Problem(f"{name} was saved by a newer version of Forecast Check.", advice)
        for each in saved["comments"]:
            _comment(each)
    except OSError as error:
        advice = "Put it back, choose where it is now, or go on without comments."
        raise Problem(f"The comments in {name} could not be opened.", advice) from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        advice = "It has been left as it is. Mend it, or choose another."
        raise Problem(f"{name} is not a file of comments, or it is damaged.", advice) from error
    return saved


def _too_large(path: Path) -> Problem:
    headline = f"{quoted(path.name)} cannot hold more than 20 MB of comments."
    return Problem(headline, "Keep new ones in another file.")


def _comment(entry: dict[str, Any]) -> Comment:
    line, within = tuple(entry["line"].items()), tuple(entry.get("within", {}).items())
    period, reason, note = (entry.get(each, "") for each in ("period", "reason", "note"))
    for text in (period, reason, note, *(each for pair in line + within for each in pair)):
        text.encode()  # refuses whatever is not text
    return Comment(Subject(line, period), reason, note, within)
