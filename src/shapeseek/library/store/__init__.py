"""All the SQL: the schema, its migration, and a module of queries for each kind of row."""

from sqlite3 import Connection

from shapeseek.library.store.database import Store

__all__ = ["Connection", "Store"]
