"""What `make schemas` writes schemas/*.schema.json from."""
