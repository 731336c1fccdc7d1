"""Internal, not for other plugins: how the interpreters match the names that scripts spell in many ways."""

from ecakit_names._aliases import aliases, data_file
from ecakit_names._spelling import HANDS, attribute, attributes, in_scene, key, name_of, number_in

__all__ = ["HANDS", "aliases", "attribute", "attributes", "data_file", "in_scene", "key", "name_of", "number_in"]
