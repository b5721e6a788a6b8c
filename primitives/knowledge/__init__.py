"""What a player knows of the game: dangers, meals, shelters and buildings."""
