"""The score sheet, for a table that plays with real cards. Import its names from the top."""
