"""The release number, in a place that every layer may import."""

VERSION = "1.2.0"
