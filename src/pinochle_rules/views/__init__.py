"""What an app does with a view: events, choices, typed input, and JSON that travels."""
