"""Our datasheets and the community's data as one Catalogue, so that one list can hold both."""
