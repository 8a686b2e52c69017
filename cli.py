"""Run `18eu` from a checkout."""

from revenue.commands.main import main

if __name__ == "__main__":
    main()
