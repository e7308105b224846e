"""Where a list's points have gone."""
