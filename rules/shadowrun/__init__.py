"""What the second and third editions of Shadowrun share."""
