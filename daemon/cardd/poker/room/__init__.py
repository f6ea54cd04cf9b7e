"""What poker adds to the room: its questions, its sheets and the coach's reviews."""
