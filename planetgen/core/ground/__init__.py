"""The ground as a camera sees it: a quadtree of patches, what stands on them, and the way down."""
