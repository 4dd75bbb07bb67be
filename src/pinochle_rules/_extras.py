"""The error for a library that only an extra installs."""


def missing(error: ModuleNotFoundError, extra: str) -> ModuleNotFoundError:
    message = f'This needs {error.name}. Install it with: pip install "pinochle-rules[{extra}]"'
    return ModuleNotFoundError(message, name=error.name)
