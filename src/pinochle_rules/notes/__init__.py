"""From one seat's notes of a real deal to that seat's view."""
