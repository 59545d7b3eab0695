"""What a GM writes down: combatants and their gear, as frozen data."""
