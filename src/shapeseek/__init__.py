"""Search a folder of 3D models by shape, scan or pictures, on your own machine."""

import lazy_loader

__version__ = "0.4.0"

# The names in __init__.pyi are imported on first use, so `shapeseek --help` does not load NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
