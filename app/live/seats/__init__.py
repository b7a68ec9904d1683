"""Who holds a battle's seats: taking, leaving and recovering them, and a rematch."""
