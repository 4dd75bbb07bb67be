"""The server behind `pinochle serve`. Its routes are its interface, and no name here is public."""
