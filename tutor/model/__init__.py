"""The door to the engine: options are checked here, and recordings get their labels."""
