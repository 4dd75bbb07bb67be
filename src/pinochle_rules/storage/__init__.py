"""Game records, and what their files share with those of score sheets."""
