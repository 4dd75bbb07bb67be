"""The host behind `pinochle serve`: HTTP and sockets, SQLite, threads and worker processes."""
