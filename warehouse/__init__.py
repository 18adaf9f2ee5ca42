"""Loading, dbt, analyses and the report. Imports neither Prefect, torch nor the extractors."""
