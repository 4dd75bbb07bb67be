"""The error for a library that only the `testing` extra installs."""


def missing(error: ModuleNotFoundError) -> ModuleNotFoundError:
    message = f'This needs {error.name}. Install it with: pip install "pinochle-rules[testing]"'
    return ModuleNotFoundError(message, name=error.name)
