"""The drawings of the Vehicles pack."""
