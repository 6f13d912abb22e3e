"""lookmeter against its peers. docs/speed.md has the method."""
