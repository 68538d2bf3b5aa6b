exec "$REFEREE" bot medium # Copied.
