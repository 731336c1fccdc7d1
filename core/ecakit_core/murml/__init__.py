"""Internal: a gesture's form as MURML, read and written. Names match in any namespace and letter case."""

from ecakit_core.murml._constraints import read_form
from ecakit_core.murml._description import Description, read_description
from ecakit_core.murml._writer import write_form

__all__ = ["Description", "read_description", "read_form", "write_form"]
