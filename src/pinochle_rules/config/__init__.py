"""Rules files: reads them, finds what they name, and fills in the options."""
