"""A table's own rules. Each `[rule.NAME]` of a rules file is built into a house rule here."""
