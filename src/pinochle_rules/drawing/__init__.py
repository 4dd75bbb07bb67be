"""Views, games and score sheets for people: as plain text, as HTML, and as rows of data."""
