"""Chain of title, exact ownership and breaks, from the abstract or runsheet you already have.

The names in `__all__` are the public API. Every module below this one is private.
"""

from titlechain.record.collection import collection_paused

with collection_paused():
    from titlechain.evidence.notices import TitlechainError
    from titlechain.record.examination import Examination
    from titlechain.reports.json_lines import to_json
    from titlechain.workbench.delivering import write_report
    from titlechain.workbench.examining import examine, examine_text

__all__ = ["Examination", "TitlechainError", "examine", "examine_text", "to_json", "write_report"]
