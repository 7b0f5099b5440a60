"""What a machine supports, and the cheapest proved way to get there. See `docs/targets.md`."""

from irdlvm.targets.target import Target, load_target, load_target_text

__all__ = ["Target", "load_target", "load_target_text"]
