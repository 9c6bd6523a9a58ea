//! Reads a site mask from a texture.
