"""The local page and its JSON API; see docs/page.md and docs/reference.md."""
