"""What is shown, as plain values. No Qt and no ReportLab."""
