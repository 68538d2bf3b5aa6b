exec "$REFEREE" bot expert
