"""The contracts between ecakit's stages.

Each module without a leading underscore is one contract, and its `__all__` is its whole public surface.
Nothing is imported here, so that listing plugins costs neither numpy nor lxml.
"""
