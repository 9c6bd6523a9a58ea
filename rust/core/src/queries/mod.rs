//! What a game asks of a layout: paths, the road graph, clusters and spawn points.
