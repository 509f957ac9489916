"""The `shapeseek` command: a module per subcommand, each a thin front on the Python API.

`--help` imports every module here, so they import NumPy, Rich and the rest of the package inside
their functions.
"""
