"""Speech to commands. The window imports only `recogniser_process`, which starts the rest."""
