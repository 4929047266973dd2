"""Marching, shifting, reforming and colliding."""
