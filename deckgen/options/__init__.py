"""Every option, declared once, and the settings file."""
