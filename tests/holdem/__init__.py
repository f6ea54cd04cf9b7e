"""What measures the hold'em expert: exact and local best responses, and scripted rivals."""
