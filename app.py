"""Starts Jinbang: `python app.py [CONTEST...]` is `jinbang serve [CONTEST...]`."""

import sys

if __name__ == "__main__":
    from leaderboard.cli.main import main

    sys.argv.insert(1, "serve")
    main()
