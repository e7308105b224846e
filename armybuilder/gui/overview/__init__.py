"""Where a list's points have gone."""

from armybuilder.gui.overview.pane import OverviewPane

__all__ = ["OverviewPane"]
