"""The colours of every format. None carries meaning alone, since reports get photocopied."""

INK = "#1c2430"
MUTED = "#566070"
NAVY = "#1f3a5f"
RULE = "#c9cfd8"
WHITE = "#ffffff"
SHADE = "#edf1f6"
ATTENTION = "#fdf3e0"
OWNER = "#dbe6f4"
VERDICTS = {"CLEAN": "#1e6b41", "BROKEN": "#9c1f1f", "HOLD": "#8a5a00"}
