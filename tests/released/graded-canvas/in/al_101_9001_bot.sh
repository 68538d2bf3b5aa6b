exec "$REFEREE" bot medium
