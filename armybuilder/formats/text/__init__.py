"""The text list: detachments, units, models and options, each indented under the last."""
