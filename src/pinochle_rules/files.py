"""Reading and saving users' files as the library does, for apps to share."""

from pinochle_rules.fileio.reading import read_text
from pinochle_rules.fileio.writing import write_text
from pinochle_rules.records.saving import parse_record, read_rules

__all__ = ["parse_record", "read_rules", "read_text", "write_text"]
