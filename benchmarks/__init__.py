"""Speed, memory and accuracy, as the manual reports them."""
