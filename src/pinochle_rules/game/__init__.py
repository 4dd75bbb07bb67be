"""`Game` and `View`, which an app holds, and what a view offers: choices, typed input and JSON."""
