"""The table in a browser. Its messages are its interface, and no name here is public.

The modules here say what a table does, and know no host. `server/` hosts it for `pinochle serve`,
and `browser/` in a web worker, for the site that `publishing/` builds.
"""
