"""The error for a library that only an extra installs."""


class MissingExtra(ModuleNotFoundError):
    """Its message says what to install."""


def missing(error: ModuleNotFoundError, extra: str) -> MissingExtra:
    message = f'This needs {error.name}. In your clone of pinochle-rules: pip install ".[{extra}]"'
    return MissingExtra(message, name=error.name)
