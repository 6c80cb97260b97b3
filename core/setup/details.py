"""The choices about a table of item details: an item master, or a price list."""

from typing import Literal

from core.records import record


@record
class ItemDetails:
    details: str | None = None  # its file; None: the one that is open
    details_sheet: str | None = None
    details_match: tuple[str, ...] | None = None  # a column, or "SKU=Item" where the names differ
    details_repeats: Literal["first", "last"] | None = None  # for an item that is listed again

    @property
    def are_given(self) -> bool:
        return bool(self.details or self.details_sheet)
