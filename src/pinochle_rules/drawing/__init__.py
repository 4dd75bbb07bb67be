"""Views, games, score sheets and rules, set out for people as plain text, HTML or Markdown."""
