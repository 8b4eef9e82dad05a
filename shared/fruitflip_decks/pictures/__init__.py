"""Reading people's own pictures, and making a card's face from each."""
