exec "$REFEREE" bot easy
