from .errors import LibraryError as LibraryError
from .errors import ModelError as ModelError
from .errors import ShapeError as ShapeError
from .errors import ShapeseekError as ShapeseekError
from .geometry import Mesh as Mesh
from .geometry import PointCloud as PointCloud
from .library import Comparison as Comparison
from .library import DuplicateGroup as DuplicateGroup
from .library import Finding as Finding
from .library import Fit as Fit
from .library import Library as Library
from .library import Match as Match
from .library import Part as Part
from .library import Report as Report
from .library import compare as compare
from .readers import read_shape as read_shape

__version__: str
