"""Exact CAD shapes, by Open CASCADE. It is slow to import, so only the CAD formats do."""
