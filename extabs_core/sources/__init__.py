"""The one reading path: a source is listed, cut into items, and each item is read on its own."""

from extabs_core.sources.documents import document_from_text, read_documents, read_item
from extabs_core.sources.item import UNREADABLE_FILE, Item
from extabs_core.sources.listing import SourceFile, list_source
from extabs_core.sources.walk import iter_items

__all__ = [
    "UNREADABLE_FILE",
    "Item",
    "SourceFile",
    "document_from_text",
    "iter_items",
    "list_source",
    "read_documents",
    "read_item",
]
