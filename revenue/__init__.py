"""Best runs, a run checker and a rules engine for 18EU. Only the names in `__all__` are public."""

import lazy_loader

__version__ = "2.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
