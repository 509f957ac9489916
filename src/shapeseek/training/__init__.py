"""Train a network on labelled shapes and write it as a model folder. Needs the [train] extra."""

import lazy_loader

# Reader processes load this package's `drawing`, and must not load torch.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
