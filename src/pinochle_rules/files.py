"""Reading and saving users' files as the library does, for apps to share."""

from pinochle_rules.core.files import read_text, write_text

__all__ = ["read_text", "write_text"]
