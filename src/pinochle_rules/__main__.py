"""`python -m pinochle_rules`, which is the same as `pinochle`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # The current folder, where a house rule may be called signal.py.
    from pinochle_rules.cli import main

    main()
