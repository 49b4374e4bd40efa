"""Impact craters: their laws, their catalogue, and the relief and rays that they leave."""
