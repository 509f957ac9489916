"""`Library` and what it answers with."""

import lazy_loader

# Every worker process passes through here, and needs none of these names.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
