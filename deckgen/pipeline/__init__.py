"""From a request to audited cards, a theme, a print run and a booklet."""
