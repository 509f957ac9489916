"""Lay a part of a surface on a whole one: a scan from one side, or a broken piece."""
