"""The shipped variants. Each is a plugin, in its folder's `variant.py`."""
