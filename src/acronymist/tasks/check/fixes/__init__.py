"""What mends each kind of fault. `mending` picks among them and makes a `Fix` of the result."""
