"""An examination as JSON, a workbook, a PDF, a page, CSV or a flowchart."""
