"""How the package meets others: their entry points, its own extras, and PyInstaller."""

from pathlib import Path


def hook_dirs() -> list[str]:
    """Tells PyInstaller where our hook is, through an entry point."""
    return [str(Path(__file__).parent)]
