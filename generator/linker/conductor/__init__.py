"""Zome calls, which a Holochain 0.6 conductor runs for harnessd."""
