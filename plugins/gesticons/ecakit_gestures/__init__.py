"""The standard gesticon: every .xml file of this package."""
