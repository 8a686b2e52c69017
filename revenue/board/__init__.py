"""The map, the tiles, the rule presets and positions."""
