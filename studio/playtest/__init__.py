"""What play says about a pack: simulation, the report and learning from matches."""
