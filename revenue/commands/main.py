"""The `18eu` program: finds the command, and turns our errors into exit codes."""

import atexit
import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import copy_context
from importlib import import_module
from typing import TYPE_CHECKING

import click

import revenue
from revenue.commands.labels import add_labels, chosen
from revenue.commands.shell import discard, is_closed_pipe
from revenue.errors import IllegalAction, IllegalRun, RevenueError
from revenue.garbage import uncollected
from revenue.text import worded

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Name -> (module, summary). A module is imported only when its command runs, and holds a click
# command called NAME_command.
COMMANDS = {
    "solve": ("solve", "Find the provably best run."),
    "check": ("check", "Check a run, price it and compare it with the best."),
    "watch": ("watch", "Follow a game on 18xx.games."),
    "advise": ("advise", "Rank the lays, tokens, trains, dividends and mergers on offer."),
    "plan": ("plan", "Plan tiles and tokens over several turns."),
    "show": ("show", "Draw a position as an SVG map."),
    "serve": ("serve", "Open the map as a page for a laptop or a phone."),
    "bundle": ("bundle", "Write the page as static files for any web host."),
    "examples": ("examples", "List the example positions, or print one."),
    "edit": ("edit", "Change a position file in place."),
    "bench": ("bench", "Compare positions, or time the solver."),
    "new": ("game", "Start a saved game."),
    "act": ("game", "Make one move in a saved game."),
    "undo": ("game", "Take back the last move of a saved game."),
    "status": ("game", "Show a game's state and its legal moves."),
    "play": ("play", "Play a game in the terminal."),
    "hint": ("hint", "Show the expert bot's move, and its reason."),
    "ledger": ("ledger", "List every payment of a game."),
    "import": ("site", "Turn an 18xx.games export into a saved game."),
    "export": ("site", "Write a game in the format of 18xx.games."),
    "table": ("table", "Write a game down as a table, or start one from a position."),
    "forecast": ("forecast", "Estimate the final worths, and who will win."),
    "finish": ("finish", "Score the last rounds of a game."),
    "audit": ("audit", "Compare every run of a game with the best one."),
    "simulate": ("simulate", "Let bots play whole games."),
    "schema": ("schema", "Print the JSON Schema of a file format."),
}


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower()
        if name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            from revenue.errors import quote
            from revenue.storage.reading import suggestion

            ctx.fail(f"unknown command {quote(cmd_name)}{suggestion(name, COMMANDS)}")
        with uncollected():
            module = import_module(f"revenue.commands.{COMMANDS[name][0]}")
        command: click.Command = getattr(module, f"{name}_command")
        return add_labels(command)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_at_closed_pipe():  # for --help and --version
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _exit_at_closed_pipe():
            return super().invoke(ctx)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        """Complete a command's name from the table, without importing every command."""
        from click.shell_completion import CompletionItem

        names = [name for name in COMMANDS if name.startswith(incomplete)]
        commands = [CompletionItem(name, help=COMMANDS[name][1]) for name in names]
        return commands + click.Command.shell_complete(self, ctx, incomplete)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@add_labels
@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(revenue.__version__, prog_name="18eu", message="%(prog)s %(version)s")
def program() -> None:
    """Best runs, a run checker and a rules engine for the board game 18EU.

    18EU is David Hecht's design. This tool is unofficial.

    \b
    Example:
      18eu solve example:late
    """


def main(arguments: list[str] | None = None) -> None:
    """Exit with 0 for success, 1 for a broken rule, 2 for bad input and 130 for Ctrl-C."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # "Zürich" must not crash an ASCII terminal
    gc.set_threshold(50_000)  # our work makes few cycles, so looking for them often is wasted
    atexit.register(gc.freeze)  # spares the exit a slow search for garbage among numba's objects
    try:
        code = copy_context().run(_run, arguments)  # --labels holds for this one command
        if sys.stdout:  # None where the shell closed it
            with _exit_at_closed_pipe():
                sys.stdout.flush()
    except OSError as error:  # such as a full disk behind standard output
        _complain(f"error: {error}")
        discard(sys.stdout)
        code = 2
    sys.exit(code)


def _complain(text: str) -> None:
    from revenue.commands.output import complain

    complain(text)


@contextmanager
def _exit_at_closed_pipe() -> Iterator[None]:
    """click would exit with 1, which here means a broken rule."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(sys.stdout)
        sys.exit(141)


def _run(arguments: list[str] | None) -> int:
    try:
        code = program.main(
            arguments, prog_name="18eu", complete_var="_18EU_COMPLETE", standalone_mode=False
        )
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        _complain(usage.getvalue().rstrip())
        return 2
    except RevenueError as error:
        _complain(f"error: {worded(error, chosen())}")
        return 1 if isinstance(error, IllegalAction | IllegalRun) else 2
    except (click.Abort, KeyboardInterrupt):
        _complain("interrupted")
        return 130
    return code if isinstance(code, int) else 0
