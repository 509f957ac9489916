"""A question becomes matches: read the query, pick candidates, rank them, name their files."""
