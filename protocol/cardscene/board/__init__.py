"""What all games on the common board share: their scene, their places and their words."""
