"""No module imports itself by way of others. Type-only and function-level imports count."""

from graphlib import TopologicalSorter

import grimp

# An entry holds effects, and an effect may add an entry, a rule or a profile.
RECURSIVE_MODEL = {
    f"armybuilder.catalogue.{name}" for name in ("definitions", "effects", "info", "limits")
}


def test_there_is_no_import_circle_outside_the_catalogues_model():
    graph = grimp.build_graph("armybuilder", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    for module in RECURSIVE_MODEL:
        imports[module] -= RECURSIVE_MODEL
    # It raises CycleError, which names the circle.
    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules) > 100
