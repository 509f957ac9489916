"""`python -m shapeseek.cli`, for when the `shapeseek` script is not on the PATH."""

import sys

from shapeseek.cli.main import main

sys.exit(main())
