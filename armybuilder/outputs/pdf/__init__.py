"""Lists on paper: a roster, a play pack and cards. ReportLab loads when something is rendered."""
