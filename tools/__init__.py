"""Scripts for working on the project. The wheel does not carry them."""
