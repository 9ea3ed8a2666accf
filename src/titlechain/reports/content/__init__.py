"""What a report says. Each table is defined once here and only drawn by the formats."""
