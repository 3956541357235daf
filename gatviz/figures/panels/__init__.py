"""Tables, cards and small diagrams as HTML, each with its sentence. Templates escape values."""
