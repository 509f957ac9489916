"""Copies of a shape: found by their measures, and proved by their geometry."""
