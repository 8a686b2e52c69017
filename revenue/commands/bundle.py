"""`18eu bundle`."""

import click

from revenue.commands import options, output
from revenue.errors import InputError
from revenue.storage.files import failure, place_of


@click.command("bundle")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--force", is_flag=True, help="Write into the folder, whatever it holds.")
def bundle_command(folder: str, force: bool) -> None:
    """Write the page as static files for any web host.

    Players then need only a link. The page works everything out in their browser, also offline.
    DIR is a new folder, an empty one or an earlier bundle. The first run gets Pyodide and a few
    small packages through npm and pip, and keeps them for the next.

    \b
    Example:
      18eu bundle site
    """
    from revenue.text import in_use
    from revenue.web.bundle.writer import write_bundle

    if folder in ("", "-"):
        raise InputError("a bundle is many files, so name a folder for them", "DIR")
    try:
        size = write_bundle(
            folder, lambda step: output.complain(f"{step}..."), overwrite=force, labels=in_use()
        )
    except OSError as error:  # such as a full disk under the temporary folder
        raise InputError(failure("made", error), f"the bundle for {place_of(folder)}") from None
    with output.after_saving():
        output.say(
            f"The page is in {place_of(folder)}: {size / 1e6:.1f} MB, ready for any web host."
        )
