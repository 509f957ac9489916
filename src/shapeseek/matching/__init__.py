"""Two shapes in, a pose and a verdict out: registration, distances and comparison."""
