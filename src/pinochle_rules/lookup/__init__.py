"""The search that `pinochle list` and the table's form share. No name here is public."""
