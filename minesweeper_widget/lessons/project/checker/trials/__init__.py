"""A trial returns if its requirement holds, and raises `Broken` or `CannotTell` otherwise."""
