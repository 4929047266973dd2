"""What is printed on the cards and components: the model, and the values in `data/`."""
