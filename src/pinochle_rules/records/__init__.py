"""Games written out: the record, what its format shares with a score sheet's, and flat rows."""
