"""What the page needs before it can show anything. This route alone takes no request."""

from typing import Any

from revenue.web.host import HOST
from revenue.web.start import start


def answer(_: object) -> dict[str, Any]:
    host = HOST.get()
    return start(host.opened) | {"guest_path": host.guest_path}
