"""Walk, plan, read and store: on this machine, or on a Ray cluster."""
